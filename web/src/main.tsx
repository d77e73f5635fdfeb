import { effect } from "@preact/signals";
import { render } from "preact";
import { load, status } from "./engine/client";
import { openText } from "./file/editor";
import { openShareLink } from "./file/transfer";
import { bestLanguage, switchLanguage, t } from "./language";
import { tell } from "./notices";
import { keepForOffline } from "./offline";
import { Page } from "./page";
import "./styles/index.css";
import { chosenLanguage, job, text } from "./work";

const inUrl = new URLSearchParams(location.search).get("lang");
await switchLanguage(bestLanguage([inUrl, chosenLanguage.value, ...navigator.languages])).catch(
  () => tell(t("languageFailed"), { isProblem: true }),
);
render(<Page />, document.getElementById("page") as HTMLElement);

void openShareLink();
addEventListener("hashchange", () => void openShareLink());

// On the Check tab, a paste needs no click in the editor first.
document.addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text/plain");
  const isInField = (event.target as Element).closest("input, textarea, .cm-editor");
  if (!pasted || isInField || event.defaultPrevented || job.value !== "check") return;
  const canUndo = pasted !== text.value;
  if (openText(pasted)) tell(t("opened", { file: "robots.txt" }), { canUndo });
});

// The engine's download must not slow the first screen's.
void document.fonts.ready.then(load);
// By now the browser has the large files, so it does not fetch them twice.
effect(() => {
  if (status.value === "ready") keepForOffline().catch(console.warn);
});
