// A combobox for a crawler's name: picked from the table, by name or category, or typed.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import start from "../../generated/start.json";
import { t, texts } from "../language";
import { verbatimInput } from "./controls";

interface Option {
  value: string;
  title: string;
  detail: string;
}

/** The names that a picked or typed value stands for. */
export function namesIn(value: string): string[] {
  const members = start.crawlers.filter((each) => `@${each.category}` === value.toLowerCase());
  return members.length ? members.map((each) => each.name) : [value];
}

function optionsFor(typed: string): Option[] {
  const categories: Record<string, { title: string }> = texts.value.categories;
  const all = [
    { value: "*", title: "*", detail: t("otherCrawlers") },
    ...Object.entries(categories).map(([id, { title }]) => {
      const names = namesIn(`@${id}`);
      const more = names.length > 2 ? ` +${names.length - 2}` : "";
      return { value: `@${id}`, title, detail: names.slice(0, 2).join(", ") + more };
    }),
    ...start.crawlers.map(({ name, operator, category }) => ({
      value: name,
      title: name,
      detail: `${operator} · ${categories[category]?.title ?? ""}`,
    })),
  ];
  const wanted = typed.trim().toLowerCase();
  const has = (text: string) => text.toLowerCase().includes(wanted);
  const byName = all.filter((each) => has(`${each.value} ${each.title}`));
  return [...new Set([...byName, ...all.filter((each) => has(each.detail))])];
}

export function CrawlerPicker(props: {
  id: string;
  value: string;
  label?: string;
  onInput: (value: string) => void;
  onPick: (value: string) => void;
}) {
  const isOpen = useSignal(false);
  // Until the user types, the list offers everything, whatever the field holds.
  const filter = useSignal("");
  const active = useSignal(-1);
  const options = isOpen.value ? optionsFor(filter.value) : [];
  const optionId = (index: number) => `${props.id}-${index}`;

  useEffect(() => {
    document.getElementById(optionId(active.value))?.scrollIntoView({ block: "nearest" });
  }, [active.value]);

  const close = () => {
    isOpen.value = false;
    filter.value = "";
    active.value = -1;
  };
  const pick = (value: string) => {
    close();
    props.onPick(value.trim());
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) {
      event.preventDefault();
      active.value = isOpen.value ? Math.min(active.value + step, options.length - 1) : 0;
      active.value = Math.max(active.value, -1);
      isOpen.value = true;
    } else if (event.key === "Enter") pick(options[active.value]?.value ?? props.value);
    else if (event.key === "Escape") close();
  };

  return (
    <div class="picker">
      <input
        {...verbatimInput}
        id={props.id}
        role="combobox"
        aria-label={props.label}
        placeholder={props.label}
        aria-autocomplete="list"
        aria-expanded={options.length > 0}
        aria-controls={`${props.id}-list`}
        aria-activedescendant={options[active.value] && optionId(active.value)}
        value={props.value}
        onClick={() => (isOpen.value = true)}
        onKeyDown={onKeyDown}
        onBlur={() => pick(props.value)}
        onInput={({ currentTarget: { value } }) => {
          isOpen.value = true;
          filter.value = value;
          active.value = -1;
          props.onInput(value);
        }}
      />
      <ul
        id={`${props.id}-list`}
        role="listbox"
        aria-label={t("crawlers")}
        hidden={!options.length}
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
      >
        {options.map((option, index) => (
          <li
            id={optionId(index)}
            role="option"
            aria-selected={index === active.value}
            onClick={() => pick(option.value)}
          >
            <b>{option.title}</b> <span>{option.detail}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
