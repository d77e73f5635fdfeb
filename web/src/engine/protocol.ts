// What the page may ask of robotslint/_web/session.py. Every sentence arrives translated.

export interface Start {
  wasm: Blob;
  python: Blob;
}

export interface Question {
  json: string;
  data?: Uint8Array;
}

export type Severity = "error" | "warning" | "note";

/** A line from 1, and UTF-16 units from its start. */
export type Position = [line: number, column: number];

export interface Finding {
  id: number;
  rule: string;
  severity: Severity;
  severityName: string;
  message: string;
  help: string;
  start: Position;
  end: Position;
  related: { line: number; message: string }[];
}

export interface Fix {
  title: string;
  safe: boolean;
}

export interface Field {
  id: number;
  key: string;
  value: string;
}

export interface Group {
  agents: Field[];
  rules: Field[];
}

export interface Form {
  groups: Group[];
  sitemaps: Field[];
}

/** What a text means for the fields of its form, by their ids. */
export interface FormNotes {
  lines: Record<number, number>;
  problems: Record<number, string>;
  hasOtherLines: boolean;
}

export interface Verdict {
  url: string;
  crawlers: string;
  allowed: boolean;
  reason: string;
  line: number | null;
  rule: string | null;
  weight: string | null;
}

export type Access = "allowed" | "partly_blocked" | "blocked" | "not_proved";

export interface CrawlerAccess {
  name: string;
  operator: string;
  access: Access;
  allowed: boolean | null;
  remarks: string[];
  preferences: string[];
}

export interface Category {
  id: string;
  counts: { access: Access; count: number }[];
  crawlers: CrawlerAccess[];
}

export interface Cause {
  kind: "blocked" | "allowed" | "note";
  sentence: string;
  details: string[];
}

export interface Columns {
  url_column: string;
  weight_column: string;
}

interface Tested {
  text: string;
  urls: string;
  agent: string;
}

export interface Methods {
  language: [{ code: string }, null];
  decode: [{ name: string }, string];
  encode: [{ text: string }, string];
  check: [
    { text: string },
    { findings: Finding[]; counts: { severity: Severity; text: string }[]; remarks: string[] },
  ];
  fixes: [{ text: string }, Record<number, Fix>];
  fix: [{ text: string; finding: number | null }, { text: string; effects: string[] }];
  read_form: [{ text: string }, { form: Form; notes: FormNotes }];
  write_form: [{ base: string; form: Form }, { text: string; notes: FormNotes }];
  keep_list: [{ name: string | null } & Columns, number];
  test: [
    Tested & { only_blocked: boolean; most: number },
    {
      verdicts: Verdict[];
      hasMore: boolean;
      summary: string;
      problems: string[];
      remarks: string[];
    },
  ];
  access: [{ text: string; url: string | null }, { categories: Category[]; remarks: string[] }];
  compare: [
    { old: string; text: string; urls: string },
    { summary: string[]; causes: Cause[]; remarks: string[] },
  ];
  expect_file: [Tested, { text: string; remarks: string[] }];
}

export type Arguments<M extends keyof Methods> = Methods[M][0];
export type Result<M extends keyof Methods> = Methods[M][1];
