// The URLs that the user tests, compares by and downloads.
import { follow } from "../engine/follow";
import { urlList, urls } from "../work";

/** The engine keeps the dropped list. */
export const keptList = follow(
  "keep_list",
  () => {
    const { name = null, url_column = "", weight_column = "" } = urlList.value ?? {};
    return { name, url_column, weight_column };
  },
  () => urlList.value?.data,
);

/** The typed URLs, or null while the engine's list is not the user's. */
export const typedUrls = () => (keptList.isStale.value ? null : urls.value);
