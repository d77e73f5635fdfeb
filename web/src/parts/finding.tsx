import { useSignal } from "@preact/signals";
import type { Finding, Position } from "../engine/protocol";
import { select } from "../file/editor";
import { applyFix, fixes } from "../file/findings";
import { t } from "../language";
import { Button, focusSoon } from "./controls";
import { Icon } from "./icon";

const AT_A_TIME = 50;

export function LineLink({ from, to }: { from: Position; to?: Position }) {
  return (
    <button type="button" class="link" onClick={() => select(from, to)}>
      {t("line", { line: from[0] })}
    </button>
  );
}

/** Applies a fix. Its button goes away, so the focus moves to the job's panel. */
export async function fixAndFocus(finding: number | null): Promise<void> {
  await applyFix(finding);
  focusSoon("job", { preventScroll: true });
}

export function FindingCard({ finding, isInline }: { finding: Finding; isInline?: boolean }) {
  const fix = fixes.value[finding.id];
  return (
    <li class={`finding ${finding.severity} ${isInline ? "inline" : ""}`}>
      <Icon name={finding.severity} />
      <div>
        <p class="meta">
          <b class="severity">{finding.severityName}</b>
          <LineLink from={finding.start} to={finding.end} />
          <span class="rule" translate={false}>
            {finding.rule}
          </span>
        </p>
        <p class="message">{finding.message}</p>
        {finding.related.map(({ line, message }) => (
          <p class="related">
            <LineLink from={[line, 0]} /> {message}
          </p>
        ))}
        <p class="help">{finding.help}</p>
        {fix && (
          <p class="fix">
            <Button icon="fix" onClick={() => fixAndFocus(finding.id)}>
              {fix.title}
            </Button>
            <small>{t(fix.safe ? "safeFix" : "unsafeFix")}</small>
          </p>
        )}
      </div>
    </li>
  );
}

export function FindingList(props: { findings: Finding[]; isInline?: boolean }) {
  const most = useSignal(AT_A_TIME);
  if (!props.findings.length) return null;
  return (
    <>
      <ul class="findings">
        {props.findings.slice(0, most.value).map((finding) => (
          <FindingCard finding={finding} isInline={props.isInline} />
        ))}
      </ul>
      {props.findings.length > most.value && (
        <Button onClick={() => (most.value *= 4)}>{t("showMore")}</Button>
      )}
    </>
  );
}
