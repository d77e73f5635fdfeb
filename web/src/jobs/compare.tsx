import { follow } from "../engine/follow";
import { isTooLarge } from "../file/editor";
import { openOther } from "../file/transfer";
import { typedUrls } from "../file/urls";
import { t, type TextKey } from "../language";
import { Answer } from "../parts/answer";
import { Callout, FileButton, Heading, verbatimInput } from "../parts/controls";
import { Icon } from "../parts/icon";
import { comparesWithOther, firstOpened, job, otherVersion, text } from "../work";

const old = () => (comparesWithOther.value ? otherVersion.value : firstOpened.value);

// A text area lays out all of its text, which takes seconds for a very long one.
const excerpt = (all: string) => (all.length > 20_000 ? `${all.slice(0, 20_000)}…` : all);

const compared = follow("compare", () => {
  const urls = typedUrls();
  return job.value === "compare" && urls !== null ? { old: old(), text: text.value, urls } : null;
});

function Choice({ other, label }: { other: boolean; label: TextKey }) {
  return (
    <label class="tick">
      <input
        type="radio"
        name="old"
        checked={comparesWithOther.value === other}
        onChange={() => (comparesWithOther.value = other)}
      />
      {t(label)}
    </label>
  );
}

function Causes() {
  if (comparesWithOther.value && !otherVersion.value) return null;
  if (old() === text.value) return <p class="empty">{t("sameText")}</p>;
  return (
    <Answer to={compared}>
      {({ summary, causes, remarks }) => (
        <>
          <Callout kind="warning" sentences={remarks} />
          <div role="status">
            {summary.map((sentence) => (
              <p class="summary">{sentence}</p>
            ))}
          </div>
          <ul class="findings">
            {causes.map(({ kind, sentence, details }) => (
              <li class={`finding cause ${kind}`}>
                <Icon name={kind} />
                <div>
                  <p class="message">{sentence}</p>
                  {details.map((detail) => (
                    <p class="help">{detail}</p>
                  ))}
                </div>
              </li>
            ))}
          </ul>
        </>
      )}
    </Answer>
  );
}

export function Compare() {
  return (
    <>
      <Heading title="compareTitle" intro="compareIntro" />
      <div class="job-body stack">
        <div class="card stack">
          <fieldset>
            <legend class="label">{t("compareWith")}</legend>
            <div class="beside">
              <Choice other={false} label="firstOpened" />
              <Choice other={true} label="anotherVersion" />
            </div>
          </fieldset>
          <textarea
            {...verbatimInput}
            rows={5}
            aria-label={t("earlierText")}
            placeholder={comparesWithOther.value ? t("pasteEarlier") : ""}
            readOnly={!comparesWithOther.value}
            value={comparesWithOther.value ? old() : excerpt(old())}
            onInput={({ currentTarget: area }) => {
              if (isTooLarge(area.value.length)) area.value = otherVersion.value;
              else otherVersion.value = area.value;
            }}
          />
          {comparesWithOther.value && (
            <div class="buttons">
              <FileButton label={t("open")} onFile={openOther} />
            </div>
          )}
        </div>
        <Causes />
      </div>
    </>
  );
}
