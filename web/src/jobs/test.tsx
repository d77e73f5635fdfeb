import { computed, effect, signal, untracked } from "@preact/signals";
import { follow } from "../engine/follow";
import type { Columns, Verdict } from "../engine/protocol";
import { light } from "../file/editor";
import { openList } from "../file/transfer";
import { keptList, typedUrls } from "../file/urls";
import { t, type TextKey } from "../language";
import { Answer } from "../parts/answer";
import {
  Button,
  Callout,
  FileButton,
  focusSoon,
  Heading,
  IconButton,
  Prose,
  verbatimInput,
} from "../parts/controls";
import { CrawlerPicker } from "../parts/crawler-picker";
import { Icon } from "../parts/icon";
import { agent, job, text, urlList, urls } from "../work";
import { AccessTable, VerdictBadge } from "./test-access";

const wantsOnlyBlocked = signal(false);
const most = signal(50);
const chosenIndex = signal(0);

const tested = follow("test", () => {
  const typed = typedUrls();
  if (job.value !== "test" || typed === null) return null;
  const shown = { only_blocked: wantsOnlyBlocked.value, most: most.value };
  return { text: text.value, urls: typed, agent: agent.value, ...shown };
});

const chosen = computed(() => {
  const verdicts = tested.answer.value?.result?.verdicts ?? [];
  return verdicts[chosenIndex.value] ?? verdicts[0];
});
const chosenUrl = computed(() => chosen.value?.url ?? null);
const access = follow("access", () =>
  job.value === "test" ? { text: text.value, url: chosenUrl.value } : null,
);

effect(() => {
  if (job.value === "test" && tested.isStale.value) return;
  const { line, allowed } = (job.value === "test" && chosen.value) || {};
  untracked(() => light(line ? { line, kind: allowed ? "allowed" : "blocked" } : null));
});

function ColumnInput({ name, label }: { name: keyof Columns; label: TextKey }) {
  const list = urlList.value;
  return (
    <label>
      <span class="label">
        {t(label)} <code>--{name.replace("_", "-")}</code>
      </span>
      <input
        {...verbatimInput}
        value={list?.[name]}
        onInput={({ currentTarget: { value } }) =>
          (urlList.value = list && { ...list, [name]: value })
        }
      />
    </label>
  );
}

function DroppedList() {
  const list = urlList.value;
  if (!list) return null;
  const refusal = keptList.answer.value?.refusal;
  const asksForColumn = refusal?.includes("-column");
  const drop = () => {
    urlList.value = null;
    focusSoon("urls");
  };
  return (
    <>
      <div class="chips">
        <span class="chip">
          <span>{list.name}</span>
          <IconButton icon="remove" label={t("remove", { name: list.name })} onClick={drop} />
        </span>
      </div>
      <Callout kind="error" sentences={[refusal]} />
      <div hidden={!(asksForColumn || list.url_column || list.weight_column)}>
        <div class="columns">
          <ColumnInput name="url_column" label="urlColumn" />
          <ColumnInput name="weight_column" label="weightColumn" />
        </div>
        <Prose class="hint" text="columnHint" />
      </div>
    </>
  );
}

function VerdictRow(props: { verdict: Verdict; index: number; explains: boolean }) {
  const { verdict, index } = props;
  return (
    <li class={`verdict ${verdict.allowed ? "allowed" : "blocked"}`}>
      <button
        type="button"
        aria-pressed={chosen.value === verdict}
        onClick={() => (chosenIndex.value = index)}
      >
        <VerdictBadge allowed={verdict.allowed} />
        <span class="url">{verdict.url}</span>
        <span class="reason">
          {verdict.reason} {verdict.rule && <code>{verdict.rule}</code>}
        </span>
        <small>{[verdict.crawlers, verdict.weight].filter(Boolean).join(" · ")}</small>
      </button>
      {props.explains && (
        <div class="means">
          <Icon name="note" />
          <Prose text="blockedMeans" />
        </div>
      )}
    </li>
  );
}

function Verdicts() {
  return (
    <Answer to={tested}>
      {({ verdicts, summary, problems, remarks, hasMore }) => {
        const explained = verdicts.find((each) => !each.allowed);
        return (
          <>
            <Callout kind="warning" sentences={problems} />
            {(summary || wantsOnlyBlocked.value) && (
              <div class="beside apart">
                <b role="status">{summary}</b>
                <label class="tick">
                  <input
                    type="checkbox"
                    checked={wantsOnlyBlocked.value}
                    onChange={(event) => (wantsOnlyBlocked.value = event.currentTarget.checked)}
                  />
                  {t("onlyBlocked")}
                </label>
              </div>
            )}
            <ul class="verdicts">
              {verdicts.map((verdict, index) => (
                <VerdictRow verdict={verdict} index={index} explains={verdict === explained} />
              ))}
            </ul>
            {hasMore && <Button onClick={() => (most.value += 200)}>{t("showMore")}</Button>}
            <Callout kind="note" sentences={remarks} />
          </>
        );
      }}
    </Answer>
  );
}

export function Test() {
  const setAgent = (value: string) => (agent.value = value);
  return (
    <>
      <Heading title="testTitle" intro="testIntro" />
      <div class="job-body stack">
        <div class="card stack">
          <label>
            <span class="label">{t("urls")}</span>
            <textarea
              {...verbatimInput}
              id="urls"
              rows={3}
              placeholder={"/admin/login\nhttps://your-site/blog/"}
              value={urls.value}
              onInput={(event) => (urls.value = event.currentTarget.value)}
            />
          </label>
          <div class="beside bottom">
            <div class="grows">
              <label class="label" for="agent">
                {t("crawler")}
              </label>
              <CrawlerPicker id="agent" value={agent.value} onInput={setAgent} onPick={setAgent} />
            </div>
            <FileButton label={t("openList")} onFile={openList} />
          </div>
          <DroppedList />
        </div>
        <Verdicts />
        <h3 id="access">{t("accessTitle")}</h3>
        <Answer to={access}>
          {(result) => <AccessTable {...result} url={access.answer.value?.asked.url ?? null} />}
        </Answer>
      </div>
    </>
  );
}
