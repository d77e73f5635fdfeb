import { follow } from "../engine/follow";
import { download, downloadFile } from "../file/transfer";
import { keptList, typedUrls } from "../file/urls";
import { t } from "../language";
import { copy } from "../notices";
import { Answer } from "../parts/answer";
import { Button, Callout, focusSoon, Heading, Prose } from "../parts/controls";
import { agent, job, text } from "../work";

const SHOWN_LINES = 8;
const { VITE_REPOSITORY, VITE_REVISION } = import.meta.env;
const HOOK = `repos:
  - repo: ${VITE_REPOSITORY ?? "../robotslint  # its path or git URL"}
    rev: ${VITE_REVISION ?? "main"}
    hooks:
      - id: robotslint
`;

const expectFile = follow("expect_file", () => {
  const urls = typedUrls();
  if (job.value !== "repository" || urls === null) return null;
  return { text: text.value, urls, agent: agent.value };
});

function ExpectFile({ content }: { content: string }) {
  const showTest = () => {
    job.value = "test";
    focusSoon("urls");
  };
  if (!content) {
    return (
      <div class="beside">
        <Button icon="test" onClick={showTest}>
          {t("test")}
        </Button>
        <p class="hint">{t("stepExpectEmpty")}</p>
      </div>
    );
  }
  const lines = content.trimEnd().split("\n", SHOWN_LINES + 1);
  return (
    <>
      <pre>{lines.map((line, index) => (index < SHOWN_LINES ? line : "…")).join("\n")}</pre>
      <div class="buttons">
        <Button
          icon="download"
          disabled={expectFile.isStale.value}
          onClick={() => download("robots.expect", content)}
        >
          {t("downloadNamed", { file: "robots.expect" })}
        </Button>
      </div>
    </>
  );
}

export function Repository() {
  return (
    <>
      <Heading title="repositoryTitle" intro="repositoryIntro" />
      <ol class="job-body stack steps">
        <li class="card stack">
          <h3>{t("stepFile")}</h3>
          <Prose text="stepFileText" />
          <div class="buttons">
            <Button icon="download" onClick={downloadFile}>
              {t("downloadNamed", { file: "robots.txt" })}
            </Button>
          </div>
        </li>
        <li class="card stack">
          <h3>{t("stepExpect")}</h3>
          <Prose text="stepExpectText" />
          <Answer to={expectFile}>
            {({ text: content, remarks }) => (
              <>
                <Callout kind="warning" sentences={[keptList.answer.value?.refusal, ...remarks]} />
                <ExpectFile content={content} />
              </>
            )}
          </Answer>
        </li>
        <li class="card stack">
          <h3>{t("stepHook")}</h3>
          <Prose text="stepHookText" />
          <pre>{HOOK}</pre>
          <div class="buttons">
            <Button icon="copy" onClick={() => copy(HOOK)}>
              {t("copyHook")}
            </Button>
          </div>
        </li>
      </ol>
    </>
  );
}
