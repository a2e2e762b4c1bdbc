// The options, and the results, whose fields have the names of the command's JSON records.

export type Metric = "unit" | "straight" | "finger" | "multi";
export type Method = "optimal" | "quick" | "layers" | "fringe" | "astar";
export type Verdict = "solvable" | "unsolvable" | "undecided" | "no-target" | "invalid";
export type Format = "picture" | "animation" | "svg" | "html" | "markdown" | "text" | "boards" | "moves";

export interface Limits {
  /** In seconds. The default is 60, and 0 lifts the limit. */
  timeLimit?: number;
  /** In bytes, or text such as "512M". The default is 1 GiB. */
  memoryLimit?: number | string;
}

export interface ProofLimits extends Limits {
  /** Spends the time limit on proving the optimum of a large tile puzzle, which otherwise gets bounds. */
  prove?: boolean;
}

export interface CheckOptions extends ProofLimits {
  /** Counts moves in this metric, besides the puzzle's own. */
  metric?: Metric;
  /** Counts the states that the start can reach. */
  stats?: boolean;
}

export interface SolveOptions extends Limits {
  metric?: Metric;
  method?: Method;
  /** For the method "quick". */
  effort?: number;
  /** For the method "astar". */
  weight?: number;
}

export interface GradeOptions extends ProofLimits {
  metric?: Metric;
  /** Whose direction a bare letter gives. With "auto", the default, it may be the tile's or the gap's. */
  letters?: "auto" | "tile" | "gap";
}

export interface RenderOptions extends SolveOptions {
  /** Draws the board only every so many moves. */
  every?: number;
}

/** As the flags of `slidec import`. `format` is `--from`, and `targetText` the contents of `--target-file`. */
export interface ImportOptions {
  format?: string;
  name?: string;
  target?: string;
  targetText?: string;
  car?: string;
  extraNumber?: "index" | "length";
}

/** Lines and columns count from 1, and a column is a Unicode code point. */
export interface Range {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Diagnostic extends Range {
  puzzle: string | null;
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string | null;
  note: string | null;
  fixes: { title: string; edits: (Range & { text: string })[] }[];
}

export interface Outcome {
  name: string;
  verdict: Verdict;
  /** Why the puzzle is unsolvable, if it is. */
  reason: string | null;
  /** It is false if a limit ran out first. */
  complete: boolean;
  diagnostics: Diagnostic[];
}

export interface Counts {
  /** The proved optima. */
  moves: Partial<Record<Metric, number>>;
  /** What is known in each metric whose optimum is not proved. */
  bounds: Partial<Record<Metric, [lower: number, upper: number | null]>>;
}

export interface Report extends Outcome, Counts {
  line: number;
  tags: string[];
  rows: number;
  columns: number;
  blocks: number;
  classes: string;
  /** This and the next are decimal digits, since they may be too large for a number. */
  states?: string;
  configurations?: string;
  components?: number;
  diameter?: number;
  author?: string;
  source?: string;
  note?: string;
}

export interface Solution extends Outcome {
  metric: Metric;
  method: Method | "hand";
  optimal: boolean;
  /** This and `moves` are null if there is no solution, or none was found. */
  length: number | null;
  moves: string[] | null;
  stages?: { name: string; start: number; length: number; tiles: string[]; locks: string[] }[];
  expanded?: number;
}

export interface Grade {
  result: "solved" | "incomplete" | "illegal" | "unreadable" | "no-solution" | "wrong-verdict" | "undecided";
  length: number | null;
  optimum: number | null;
  optimal: boolean | null;
  first_bad_move: number | null;
  moves_left: number | null;
  message: string | null;
  /** How its bare directions were read; null if it has none, or this is no tile puzzle. */
  letters: "tile" | "gap" | null;
}

/** Whether a position can be solved, with bounds on the fewest moves left. */
export interface Distance {
  verdict: Verdict;
  lower: number | null;
  upper: number | null;
}

/** Both count from 0. */
export type Cell = [row: number, column: number];
export type Edge = "top" | "bottom" | "left" | "right";

/** `slidec export --schema` describes each field. Those of the rules are only in a "level-2". */
export interface Level extends Counts {
  type: "level" | "level-2";
  name: string;
  author: string | null;
  source: string | null;
  note: string | null;
  tags: string[];
  rows: number;
  columns: number;
  walls: Cell[];
  gates: Cell[];
  fences?: [Cell, Cell][];
  blocks: {
    id: string;
    name: string;
    class: number;
    cells: Cell[];
    axes: "free" | "horizontal" | "vertical";
    passes_gates: boolean;
    closed?: Cell[];
    exits?: { edge: Edge; first: number; last: number }[];
    motion?: "stepwise" | "glide" | "dock";
  }[];
  targets: { blocks: { class: number; cells?: Cell[]; edge?: Edge; out?: true }[]; empty: Cell[] }[];
  verdict: Verdict;
  metric: Metric;
  solution: {
    method: Method | "hand";
    optimal: boolean;
    length: number;
    slides: Slide[];
  } | null;
}

/** One block's way along a straight line. `Game.move` takes it as it is. */
export interface Slide {
  block: string;
  direction: "up" | "down" | "left" | "right";
  distance: number;
  leaves?: true;
  move: number;
  notation: string;
}
