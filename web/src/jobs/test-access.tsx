import type { Result } from "../engine/protocol";
import { t, texts } from "../language";
import { Callout } from "../parts/controls";
import { Icon } from "../parts/icon";

export function VerdictBadge({ allowed }: { allowed: boolean }) {
  const kind = allowed ? "allowed" : "blocked";
  return (
    <span class={`badge ${kind}`}>
      <Icon name={kind} />
      {t(kind)}
    </span>
  );
}

export function AccessTable(props: Result<"access"> & { url: string | null }) {
  const { categories, remarks, url } = props;
  const titles: Record<string, { title: string; description: string }> = texts.value.categories;
  return (
    <>
      <div class="card access">
        {categories.map(({ id, counts, crawlers }) => (
          <details key={id}>
            <summary>
              <b>{titles[id]?.title}</b>
              {counts.map(({ access, count }) => (
                <span class={`badge ${access}`}>
                  {t(access)}: {count}
                </span>
              ))}
            </summary>
            <table>
              <caption>{titles[id]?.description}</caption>
              <thead>
                <tr>
                  <th scope="col">{t("crawlerColumn")}</th>
                  <th scope="col">{t("wholeSite")}</th>
                  {url && (
                    <th scope="col" class="url" title={url}>
                      {url}
                    </th>
                  )}
                </tr>
              </thead>
              <tbody>
                {crawlers.map((crawler) => (
                  <tr>
                    <th scope="row">
                      {crawler.name} <span>{crawler.operator}</span>
                      {[...crawler.remarks, ...crawler.preferences].map((remark) => (
                        <small>{remark}</small>
                      ))}
                    </th>
                    <td>
                      <span class={`badge ${crawler.access}`}>{t(crawler.access)}</span>
                    </td>
                    {crawler.allowed !== null && (
                      <td>
                        <VerdictBadge allowed={crawler.allowed} />
                      </td>
                    )}
                  </tr>
                ))}
              </tbody>
            </table>
          </details>
        ))}
      </div>
      <Callout kind="note" sentences={remarks} />
    </>
  );
}
