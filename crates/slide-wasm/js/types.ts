// The options, and the results, which are generated from the command's JSON records.

import type { Level, LevelExit, LevelSlide } from "./level.js";
import type { Diagnostic, Metric, Report, Solution } from "./records.js";

export type { Level } from "./level.js";
export type { Diagnostic, Distance, Grade, Metric, Report, Solution, Verdict } from "./records.js";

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
export type Range = Pick<Diagnostic, "line" | "column" | "end_line" | "end_column">;

export type Outcome = Pick<Report, "name" | "verdict" | "reason" | "complete" | "diagnostics">;

export type Counts = Pick<Report, "moves" | "bounds">;

/** A row and a column, both from 0. */
export type Cell = Level["walls"][number];

export type Edge = LevelExit["edge"];

/** One block's way along a straight line. `Game.move` takes it as it is. */
export type Slide = LevelSlide;
