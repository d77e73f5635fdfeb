import { useSignal } from "@preact/signals";
import type { Field, Form, Group } from "../engine/protocol";
import { light } from "../file/editor";
import { editForm, fieldsOf, findingsByField, newField } from "../file/form";
import { t } from "../language";
import { Button, Callout, focusSoon, IconButton, Prose, verbatimInput } from "../parts/controls";
import { CrawlerPicker, namesIn } from "../parts/crawler-picker";
import { FindingList } from "../parts/finding";
import { formState } from "../work";

const AGENT = "User-agent";
const RULE_KEYS = ["Disallow", "Allow"];

export const inputId = (field: Field) => `field${field.id}`;

function change(field: Field, changes: Partial<Field>): void {
  editForm((form) =>
    Object.assign(fieldsOf(form).find(({ id }) => id === field.id) ?? {}, changes),
  );
}

function remove(form: Form, field: Field): void {
  const without = (fields: Field[]) => fields.filter(({ id }) => id !== field.id);
  form.sitemaps = without(form.sitemaps);
  for (const group of form.groups) {
    group.agents = without(group.agents);
    group.rules = without(group.rules);
  }
}

function RemoveButton(props: { field: Field; label: string; thenFocus: string }) {
  const onClick = () => {
    editForm((form) => remove(form, props.field));
    focusSoon(props.thenFocus);
  };
  return <IconButton icon="remove" label={props.label} onClick={onClick} />;
}

function ValueInput(props: { field: Field; label: string; placeholder?: string; size?: number }) {
  const { field, label, ...rest } = props;
  const { lines, problems } = formState.value.notes;
  const line = lines[field.id];
  const isWrong = findingsByField.value.get(field.id)?.some((each) => each.severity !== "note");
  return (
    <input
      {...verbatimInput}
      {...rest}
      id={inputId(field)}
      class="code"
      aria-label={label}
      aria-invalid={field.id in problems || isWrong}
      aria-describedby={`about${field.id}`}
      value={field.value}
      onInput={({ currentTarget: { value } }) => change(field, { value })}
      onFocus={() => light(line ? { line, kind: "other" } : null)}
      onBlur={() => light(null)}
    />
  );
}

function Mistakes({ field }: { field: Field }) {
  return (
    <div id={`about${field.id}`} class="mistakes">
      <Callout kind="warning" sentences={[formState.value.notes.problems[field.id]]} />
      <FindingList findings={findingsByField.value.get(field.id) ?? []} isInline />
    </div>
  );
}

function Crawlers({ group, index }: { group: Group; index: number }) {
  const pickerId = `add-crawler-${index + 1}`;
  // What is being typed is a field already, so that the preview shows it.
  const draftId = useSignal(0);
  const draft = group.agents.find(({ id }) => id === draftId.value);
  const chosen = group.agents.filter((field) => field !== draft);

  const type = (value: string) => {
    const field = { ...(draft ?? newField(AGENT)), value };
    draftId.value = field.id;
    editForm((form) => Object.assign(form.groups[index] ?? {}, { agents: [...chosen, field] }));
  };
  const pick = (value: string) => {
    if (!value && !draft) return;
    const has = (name: string) => chosen.some((f) => f.value.toLowerCase() === name.toLowerCase());
    const added = namesIn(value).filter((name) => name && !has(name));
    const agents = [...chosen, ...added.map((name) => newField(AGENT, name))];
    editForm((form) => Object.assign(form.groups[index] ?? {}, { agents }));
  };

  return (
    <div>
      <p class="label">{t("crawlers")}</p>
      <div class="chips">
        {chosen.map((field, number) => (
          <span class="chip" key={field.id}>
            <ValueInput
              field={field}
              label={t("crawlerNumber", { number: number + 1 })}
              size={Math.max(field.value.length, 1)}
            />
            {field.value === "*" && <small>{t("otherCrawlers")}</small>}
            <RemoveButton
              field={field}
              label={t("remove", { name: field.value })}
              thenFocus={pickerId}
            />
          </span>
        ))}
        <CrawlerPicker
          id={pickerId}
          label={t("addCrawler")}
          value={draft?.value ?? ""}
          onInput={type}
          onPick={pick}
        />
      </div>
      {chosen.map((field) => (
        <Mistakes key={field.id} field={field} />
      ))}
    </div>
  );
}

function RuleRow(props: { field: Field; number: number; thenFocus: string }) {
  const { field, number } = props;
  const placeholder = field.id > 0 ? t("emptyPath") : "/folder/";
  const isRule = RULE_KEYS.includes(field.key);
  return (
    <div>
      <div class="row">
        {isRule ? (
          <select
            class={field.key === "Allow" ? "allowed" : "blocked"}
            aria-label={t("ruleKind", { number })}
            value={field.key}
            onChange={({ currentTarget: { value } }) => change(field, { key: value })}
          >
            {RULE_KEYS.map((key) => (
              <option>{key}</option>
            ))}
          </select>
        ) : (
          <span class="setting">{field.key}</span>
        )}
        <ValueInput
          field={field}
          label={isRule ? t("rulePath", { number }) : field.key}
          placeholder={isRule ? placeholder : ""}
        />
        <RemoveButton {...props} label={t("removeRule", { number })} />
      </div>
      <Mistakes field={field} />
    </div>
  );
}

export function GroupCard({ group, index }: { group: Group; index: number }) {
  const number = index + 1;
  const addRule = (key: string) => {
    const field = newField(key);
    editForm((form) => form.groups[index]?.rules.push(field));
    focusSoon(inputId(field));
  };
  const removeGroup = () => {
    editForm((form) => form.groups.splice(index, 1));
    focusSoon("add-group");
  };
  return (
    <section class="card stack" aria-labelledby={`group-${number}`}>
      <div class="card-heading">
        <h3 id={`group-${number}`}>{t("group", { number })}</h3>
        <IconButton icon="trash" label={t("removeGroup", { number })} onClick={removeGroup} />
      </div>
      <Crawlers group={group} index={index} />
      <div class="rows">
        <p class="label">{t("rules")}</p>
        {group.rules.map((field, at) => (
          <RuleRow key={field.id} field={field} number={at + 1} thenFocus={`add-rule-${number}`} />
        ))}
        {index === 0 && <Prose class="hint" text="pathHint" />}
        <div class="buttons">
          <Button
            id={`add-rule-${number}`}
            icon="add"
            kind="quiet"
            onClick={() => addRule("Disallow")}
          >
            {t("addDisallow")}
          </Button>
          <Button icon="add" kind="quiet" onClick={() => addRule("Allow")}>
            {t("addAllow")}
          </Button>
        </div>
      </div>
    </section>
  );
}

export function SitemapRows({ sitemaps }: { sitemaps: Field[] }) {
  if (!sitemaps.length) return null;
  return (
    <div class="rows">
      {sitemaps.map((field, index) => (
        <div key={field.id}>
          <div class="row">
            <ValueInput
              field={field}
              label={t("sitemapNumber", { number: index + 1 })}
              placeholder="https://your-site/sitemap.xml"
            />
            <RemoveButton
              field={field}
              label={t("removeSitemap", { number: index + 1 })}
              thenFocus="add-sitemap"
            />
          </div>
          <Mistakes field={field} />
        </div>
      ))}
    </div>
  );
}
