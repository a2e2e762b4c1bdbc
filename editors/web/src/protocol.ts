// What the workers can be asked. `crates/slide-playground/src/request.rs` has the same list.

export interface Range {
  from: number;
  to: number;
}
export type Change = Range & { insert: string };
export type Refusable<T> = T | { refusal: string };

/** It is null if the text has no such puzzle. */
export type Edited = Refusable<{ changes: Change[] }> | null;

/** A text, and the index of one of its puzzles. */
export interface Source {
  text: string;
  puzzle: number;
}

export interface Played {
  puzzle: number;
  steps: Step[];
  method?: string;
  /** The moves that the plan on the screen has left. */
  plannedMoves?: number;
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

export interface Problem extends Range {
  severity: "error" | "warning";
  message: string;
  fixes: { title: string; changes: Change[] }[];
}

export interface Checked {
  diagnostics: Problem[];
  counts: { at: number; label: string }[];
}

export interface Action {
  title: string;
  isFix: boolean;
  edit: unknown;
}

/** For each kind of request, its fields and its result. */
export interface Requests {
  tokens: [Range, (Range & { kind: string; colour?: number; isDark?: boolean; isOnBoard?: boolean })[]];
  check: [{ at: number }, Checked];
  hover: [{ at: number }, (Range & { markdown: string }) | null];
  complete: [{ at: number }, Range & { items: { label: string; markdown: string | null }[] }];
  actions: [{ at: number }, Action[]];
  edit: [{ edit: unknown }, Edited];
  format: [object, Change[] | null];
  preview: [{ at: number }, { puzzle: number; title: string; board: DrawnBoard | null; problem: string | null } | null];
  titles: [object, { at: number; title: string }[]];
  draw: [{ puzzle: number; gesture: Gesture | null }, Edited];
  standing: [{ at: number }, Standing | null];
  harder: [{ puzzle: number }, Refusable<Suggestion[]> | null];
  plan: [Played, Plan | null];
  fewestLeft: [Played, string | null];
  /** The text says why there is no map. */
  map: [{ puzzle: number }, LiveMap | string | null];
  insertPlayed: [Played, Edited];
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
