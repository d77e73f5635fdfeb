// What appears over the page: a notice, a question, and the target for a dropped file.
import { undo } from "@codemirror/commands";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { view } from "../file/editor";
import { openDropped } from "../file/transfer";
import { t } from "../language";
import { notice, question } from "../notices";
import { Button, IconButton } from "./controls";
import { Icon } from "./icon";

const SHORT_NOTICE_MS = 6000;

export function Notice() {
  const shown = notice.value;
  const close = () => (notice.value = null);
  useEffect(() => {
    // One that must be read or acted on stays.
    if (!shown || shown.isProblem || shown.sentences.length > 1) return;
    const timer = setTimeout(close, SHORT_NOTICE_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="notices" role="status">
      {shown && (
        <div class={`notice ${shown.isProblem ? "error" : "allowed"}`}>
          <Icon name={shown.isProblem ? "error" : "check"} />
          <p>{shown.sentences.join(" ")}</p>
          {shown.canUndo && <Button onClick={() => undo(view)}>{t("undo")}</Button>}
          <IconButton icon="remove" label={t("close")} onClick={close} />
        </div>
      )}
    </div>
  );
}

const showModal = (dialog: HTMLDialogElement | null) => {
  queueMicrotask(() => dialog?.showModal());
};

export function Question() {
  const asked = question.value;
  if (!asked) return null;
  const close = () => document.querySelector("dialog")?.close();
  const agree = () => {
    close();
    asked.then();
  };
  return (
    <dialog ref={showModal} aria-labelledby="question" onClose={() => (question.value = null)}>
      <p id="question">{t(asked.text)}</p>
      <div class="buttons">
        <Button onClick={close}>{t("cancel")}</Button>
        <Button kind="primary" onClick={agree}>
          {t(asked.yes)}
        </Button>
      </div>
    </dialog>
  );
}

export function DropTarget() {
  const isOver = useSignal(false);
  useEffect(() => {
    document.addEventListener("dragover", (event) => {
      isOver.value = event.dataTransfer?.types.includes("Files") ?? false;
      if (isOver.value) event.preventDefault();
    });
    document.addEventListener(
      "dragleave",
      (event) => (isOver.value &&= event.relatedTarget !== null),
    );
    document.addEventListener("drop", (event) => {
      isOver.value = false;
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length) event.preventDefault();
      for (const file of files) void openDropped(file);
    });
  }, []);
  return isOver.value ? <div class="drop">{t("dropHere")}</div> : null;
}
