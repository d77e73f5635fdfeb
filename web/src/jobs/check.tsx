import { replaceText, view } from "../file/editor";
import { checked, fixes } from "../file/findings";
import { openFile } from "../file/transfer";
import { t } from "../language";
import { tell } from "../notices";
import { Answer } from "../parts/answer";
import { Button, Callout, FileButton, Heading } from "../parts/controls";
import { FindingList, fixAndFocus } from "../parts/finding";
import { Icon } from "../parts/icon";
import { job, text } from "../work";

function clear(): void {
  const canUndo = text.value !== "";
  replaceText("");
  view.focus();
  tell(t("cleared"), { canUndo });
}

function Clean() {
  return (
    <div class="card clean">
      <Icon name="check" />
      <h3>{t(checked.answer.value?.asked.text.trim() ? "clean" : "emptyFile")}</h3>
      <p>{t("cleanHint")}</p>
      <Button icon="test" onClick={() => (job.value = "test")}>
        {t("test")}
      </Button>
    </div>
  );
}

export function Check() {
  const safeFixes = Object.values(fixes.value).filter((fix) => fix.safe).length;
  return (
    <>
      <Heading title="checkTitle" intro="checkIntro">
        <FileButton kind="primary" label={t("open")} onFile={openFile} />
        <Button onClick={clear}>{t("clear")}</Button>
        {safeFixes > 1 && (
          <Button icon="fix" onClick={() => fixAndFocus(null)}>
            {t("fixAll")}
          </Button>
        )}
      </Heading>
      <div class="job-body">
        <Answer to={checked}>
          {({ findings, remarks }) => (
            <>
              <Callout kind="warning" sentences={remarks} />
              {findings.length ? <FindingList findings={findings} /> : <Clean />}
            </>
          )}
        </Answer>
      </div>
    </>
  );
}
