import * as native from "../generated/slidec.js";
import { asJson, call, checkedText, guarded } from "./calls.js";
import { Game } from "./game.js";
import type * as types from "./types.js";

/** A board with its blocks, rules and target. A search runs on the calling thread. */
export class Puzzle {
  readonly #native: native.Puzzle;
  readonly name: string;
  readonly tags: string[];
  /** How it counts moves, unless a search is told otherwise. */
  readonly metric: types.Metric;

  /** @internal */
  constructor(puzzle: native.Puzzle) {
    this.#native = puzzle;
    this.name = puzzle.name();
    ({ tags: this.tags, metric: this.metric } = JSON.parse(puzzle.summary()) as Pick<Puzzle, "tags" | "metric">);
  }

  /** `.slide` text that holds only this puzzle, after the defaults of its file. */
  get text(): string {
    return this.#native.text();
  }

  /** What the import of that text skipped, renamed or assumed. */
  get notes(): string[] {
    return this.#native.notes();
  }

  /** Proves the verdict and the optimal counts, and tests each `expect`. */
  check(options: types.CheckOptions = {}): types.Report {
    return call(this.#native, "check", options) as types.Report;
  }

  /** Finds a solution, which by default is optimal. */
  solve(options: types.SolveOptions = {}): types.Solution {
    return call(this.#native, "solve", options) as types.Solution;
  }

  /** Marks an answer: `.slide` moves, direction words or arrows, tile numbers, a list of these, or "no solution". */
  grade(answer: string | readonly (string | number | readonly (string | number)[])[], options: types.GradeOptions = {}): types.Grade {
    return call(this.#native, "grade", { ...options, moves: answer }) as types.Grade;
  }

  /** The level that `slidec export` writes, with its counts and a solution. */
  export(options: types.SolveOptions & types.ProofLimits = {}): types.Level {
    return call(this.#native, "export", options) as types.Level;
  }

  /** Draws the puzzle as an SVG picture, or a solution in any other format. */
  render(format: types.Format = "picture", options: types.RenderOptions = {}): string {
    return call(this.#native, "render", { ...options, format }) as string;
  }

  play(options: { metric?: types.Metric } = {}): Game {
    return new Game(guarded(() => this.#native.play(asJson(options))));
  }
}

/** The puzzles of `.slide` text. A mistake throws a `SlideError` with its diagnostics. */
export function parse(text: string): Puzzle[] {
  return guarded(() => native.parse(checkedText(text))).map((puzzle) => new Puzzle(puzzle));
}

/** The puzzles of text in any format of `slidec import`. */
export function importText(text: string, options: types.ImportOptions = {}): Puzzle[] {
  return guarded(() => native.importText(checkedText(text), asJson(options))).map((puzzle) => new Puzzle(puzzle));
}

/** The text in its canonical layout, as `slidec fmt` writes it. */
export function format(text: string): string {
  return guarded(() => native.format(checkedText(text)));
}
