// What the workers can be asked. `crates/slide-wasm/src/playground/request.rs` has the same list.

export interface Range {
  from: number;
  to: number;
}
export type Change = Range & { insert: string };
export type Refusable<T> = T | { refusal: string };

export interface DrawnBoard {
  model: string;
  metric: Metric;
  methods: string[];
  html: string;
  style: string;
}

export interface Played {
  puzzle: number;
  steps: Step[];
  method?: string;
}

export interface Shuffled {
  rows: number;
  columns: number;
  seed: number;
}

export interface MadeText {
  text: string;
  notes: string[];
}

export interface Checked {
  diagnostics: (Range & { severity: "error" | "warning"; message: string })[];
  counts: { at: number; label: string }[];
}

export interface Action {
  title: string;
  isFix: boolean;
  edit: unknown;
}

/** For each kind of request, its fields and its result. */
export interface Requests {
  tokens: [Range, (Range & { kind: string; colour?: number })[]];
  check: [{ at: number }, Checked];
  hover: [{ at: number }, (Range & { markdown: string }) | null];
  complete: [{ at: number }, Range & { items: { label: string; markdown: string | null }[] }];
  actions: [{ at: number }, Action[]];
  edit: [{ edit: unknown }, Refusable<{ changes: Change[] }> | null];
  format: [object, Change[] | null];
  preview: [{ at: number }, { puzzle: number; title: string; board: DrawnBoard | null; problem: string | null } | null];
  plan: [Played, Plan | null];
  fewestLeft: [Played, string | null];
  /** The text says why there is no map. */
  map: [{ puzzle: number }, LiveMap | string | null];
  insertPlayed: [Played, Refusable<{ changes: Change[] }> | null];
  decode: [{ bytes: number[] }, Refusable<MadeText>];
  import: [{ source: string; options: object }, Refusable<MadeText>];
  shuffle: [Shuffled, Refusable<MadeText>];
  race: [{ board: Shuffled; method: string }, Refusable<{ length: number | null; seconds: number }>];
}

export type Kind = keyof Requests;
export type Request<K extends Kind> = { kind: K } & Requests[K][0];
export type Result<K extends Kind> = Requests[K][1];

export interface Answer<K extends Kind> {
  result: Result<K>;
  /** It is false if a longer search would add to the result. */
  isFinal: boolean;
}

export interface ToWorker {
  module: WebAssembly.Module;
  isPatient: boolean;
  text: string;
  request: string;
}
