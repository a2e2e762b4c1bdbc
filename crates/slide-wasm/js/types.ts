// The options, and the results, which are generated from the command's JSON records.

import type { Level, LevelExit, LevelSlide } from "./level.js";
import type { Diagnostic, Metric, Report, Solution } from "./records.js";

export type { Level } from "./level.js";
export type { Analysis, Diagnostic, Distance, Grade, Metric, Report, Solution, Verdict } from "./records.js";

export type Method = Solution["method"];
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
  /** Also finds the `distances`. */
  eachMove?: boolean;
}

export interface Progress {
  /** How many have been made, or measured for a pack. */
  puzzles: number;
  /** How many the running search has visited. */
  states: number;
}

export interface Watching {
  /** It is called at the start and about ten times a second. */
  onProgress?: (progress: Progress) => void;
  /** Once it is aborted, as `onProgress` may do, the work stops and returns what it has. */
  signal?: { aborted: boolean };
}

/** A number, or a range such as "8..12" or "15..". */
export type NumberOrRange = number | string;

export interface AnalyzeOptions extends Limits, Watching {
  metric?: Metric;
  reachable?: boolean;
  only?: ("components" | "diameter" | "distances" | "hardest" | "idle" | "structure")[];
}

export interface MakingOptions extends Limits, Watching {
  count?: number;
  seed?: number | bigint;
  name?: string;
  tags?: string[];
}

/** As the flags of `slidec scramble`. */
export interface ScrambleOptions extends MakingOptions {
  moves?: NumberOrRange;
}

/** As the flags of `slidec generate`. A list has one range for each grade. */
export interface GenerateOptions extends MakingOptions {
  moves?: NumberOrRange | NumberOrRange[];
  extraMoves?: NumberOrRange | NumberOrRange[];
  blocks?: NumberOrRange;
  vary?: ("exits" | "colours" | "turns" | "walls" | "rules")[];
  symmetric?: boolean;
  uniqueSolution?: boolean;
  hardest?: boolean;
  near?: boolean;
  sameBlocks?: boolean;
  effort?: number;
}

/** As the flags of `slidec pack`. */
export interface PackOptions extends ProofLimits, Watching {
  moves?: NumberOrRange;
  metric?: Metric;
  sort?: "file" | "name" | "size" | "difficulty" | "extra-moves";
  reverse?: boolean;
  unique?: boolean;
  name?: string;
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
  /** Imports the good puzzles of a collection, with a note for each bad one. */
  skipBad?: boolean;
}

/** Lines and columns count from 1, and a column is a Unicode code point. */
export type Range = Pick<Diagnostic, "line" | "column" | "end_line" | "end_column">;

export type Outcome = Pick<Report, "name" | "verdict" | "reason" | "complete" | "diagnostics">;

export type Counts = Pick<Report, "moves" | "bounds">;

/** A row and a column, both from 0. */
export type Cell = Level["walls"][number];

export type Edge = LevelExit["edge"];

/** One block's way along a straight line. `Game.move` takes it as it is. */
export type Slide = LevelSlide;
