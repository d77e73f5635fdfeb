import type { ComponentChildren } from "preact";
import { status } from "../engine/client";
import type { Following } from "../engine/follow";
import type { Methods, Result } from "../engine/protocol";
import { t } from "../language";
import { Callout } from "./controls";

export function Waiting() {
  return <p class="empty">{t(status.value === "ready" ? "checking" : "waiting")}</p>;
}

/** The engine's answer, or why there is none. One that is out of date fades. */
export function Answer<M extends keyof Methods>(props: {
  to: Following<M>;
  children: (result: Result<M>) => ComponentChildren;
}) {
  const answer = props.to.answer.value;
  return (
    <div class="answer stack" aria-busy={props.to.isStale.value}>
      {!answer && <Waiting />}
      <Callout kind="error" sentences={[answer?.refusal]} />
      {answer?.result && props.children(answer.result)}
    </div>
  );
}
