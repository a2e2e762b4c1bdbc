/// <reference lib="esnext.disposable" preserve="true" />
import * as native from "../generated/slidec.js";
import { asJson, checkedText, guarded, watched } from "./calls.js";
import { Game } from "./game.js";
import { Handle } from "./handle.js";
import type * as types from "./types.js";

/** A board with its blocks, rules and target. A search runs on the calling thread. */
export class Puzzle {
  /** All the puzzles of its text. */
  readonly #all: Handle<native.Puzzles>;
  readonly #index: number;
  readonly #notes: string[];
  readonly name: string;
  readonly tags: string[];
  /** How it counts moves, unless a search is told otherwise. */
  readonly metric: types.Metric;

  /** @internal */
  constructor(all: Handle<native.Puzzles>, index: number, summary: string, notes: string[]) {
    [this.#all, this.#index, this.#notes] = [all, index, notes];
    ({ name: this.name, tags: this.tags, metric: this.metric } = JSON.parse(summary) as Pick<Puzzle, "name" | "tags" | "metric">);
  }

  /** `.slide` text that holds only this puzzle, after the defaults of its file. */
  get text(): string {
    return guarded(() => this.#all.get().text(this.#index));
  }

  /** What the import of that text skipped, renamed or assumed. */
  get notes(): string[] {
    return [...this.#notes];
  }

  /** The board, the rules, the target and the notation in plain words, for an answer that `grade` reads. */
  describe(options: { metric?: types.Metric } = {}): string {
    return this.#call("describe", options) as string;
  }

  /** Proves the verdict and the optimal counts, and tests each `expect`. */
  check(options: types.CheckOptions = {}): types.Report {
    return this.#call("check", options) as types.Report;
  }

  /** Finds a solution, which by default is optimal. */
  solve(options: types.SolveOptions = {}): types.Solution {
    return this.#call("solve", options) as types.Solution;
  }

  /** The figures of its state graph. */
  analyze(options: types.AnalyzeOptions = {}): types.Analysis {
    return watched(options, (json, watcher) => this.#all.get().analyze(this.#index, json, watcher)) as types.Analysis;
  }

  /** Marks an answer: `.slide` moves, direction words or arrows, tile numbers, a list of these, or "no solution". */
  grade(answer: string | readonly (string | number | readonly (string | number)[])[], options: types.GradeOptions = {}): types.Grade {
    return this.#call("grade", { ...options, moves: answer }) as types.Grade;
  }

  /** The level that `slidec export` writes, with its counts and a solution. */
  export(options: types.SolveOptions & types.ProofLimits = {}): types.Level {
    return this.#call("export", options) as types.Level;
  }

  /** Draws the puzzle as an SVG or PNG picture, or a solution in any other format. */
  render(format: "png"): Uint8Array;
  render(format?: types.Format, options?: types.RenderOptions): string;
  render(format: types.Format | "png" = "picture", options: types.RenderOptions = {}): string | Uint8Array {
    return format === "png" ? guarded(() => native.png(this.render())) : (this.#call("render", { ...options, format }) as string);
  }

  play(options: { metric?: types.Metric } = {}): Game {
    const json = asJson(options);
    const begin = (saved?: string) => this.#all.get().play(this.#index, json, saved);
    return new Game(guarded(() => new Handle(begin, (game) => game.saved())), parse);
  }

  /** Returns the memory of its text's puzzles now. They can still be used. */
  free(): void {
    guarded(this.#all.free.bind(this.#all));
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** @internal */
  addTo(list: native.Puzzles): void {
    list.add(this.#all.get(), this.#index);
  }

  #call(operation: string, options: object = {}): unknown {
    return JSON.parse(guarded(() => this.#all.get().call(this.#index, operation, asJson(options))));
  }
}

function puzzlesOf(text: string, notes: string[]): Puzzle[] {
  const all = guarded(() => new Handle(() => native.Puzzles.parse(text)));
  return all.get().summaries().map((summary, index) => new Puzzle(all, index, summary, notes));
}

/** The puzzles of `.slide` text. A mistake throws a `SlideError` with its diagnostics. */
export function parse(text: string): Puzzle[] {
  return puzzlesOf(checkedText(text), []);
}

/** The puzzles of text in any format of `slidec import`. */
export function importText(text: string, options: types.ImportOptions = {}): Puzzle[] {
  const imported = JSON.parse(guarded(() => native.importText(checkedText(text), asJson(options)))) as { text: string; notes: string[] };
  return puzzlesOf(imported.text, imported.notes);
}

/** The text in its canonical layout, as `slidec fmt` writes it. */
export function format(text: string): string {
  return guarded(() => native.format(checkedText(text)));
}

/** The same as `puzzle.analyze(options)`. */
export function analyze(puzzle: Puzzle, options: types.AnalyzeOptions = {}): types.Analysis {
  return puzzle.analyze(options);
}
