// The operations that make a collection of puzzles.
import * as native from "../generated/slidec.js";
import { guarded, watched } from "./calls.js";
import { parse, type Puzzle } from "./puzzle.js";
import type * as types from "./types.js";

/** An array of puzzles, with the text that holds them all. */
export type Collection = Puzzle[] & {
  text: string;
  /** A sentence that says what is missing or in doubt, and why. It is null if all that was asked for is there. */
  shortfall: string | null;
  /** It makes the same puzzles again. */
  seed: bigint | null;
};

interface Excluding {
  /** None of these is made, nor a mirror image of one. */
  exclude?: Iterable<Puzzle>;
}

function make(operation: string, puzzles: Iterable<Puzzle>, { exclude = [], ...options }: types.Watching & Excluding & { seed?: string }): Collection {
  const [given, excluded] = guarded(() => [new native.Puzzles(), new native.Puzzles()]);
  try {
    for (const puzzle of puzzles) puzzle.addTo(given);
    for (const puzzle of exclude) puzzle.addTo(excluded);
    const made = watched(options, (json, watcher) => given.make(operation, excluded, json, watcher)) as Pick<Collection, "text" | "shortfall">;
    return Object.assign(parse(made.text), made, { seed: options.seed === undefined ? null : BigInt(options.seed) });
  } finally {
    given.free();
    excluded.free();
  }
}

const seeded = <T extends types.MakingOptions>(options: T) => ({ ...options, seed: `${options.seed ?? Math.floor(Math.random() * 2 ** 53)}` });

/** Makes puzzles that have the template's board, rules and target. There is no time limit unless one is given. */
export function generate(template: Puzzle, options: types.GenerateOptions & Excluding = {}): Collection {
  return make("generate", [template], seeded({ timeLimit: 0, ...options }));
}

/** Makes random solvable puzzles of numbered tiles. */
export function scramble(rows: number, columns: number, options: types.ScrambleOptions & Excluding = {}): Collection {
  return make("scramble", [], seeded({ ...options, rows, columns }));
}

/** Chooses, sorts and renames puzzles of any texts. */
export function pack(puzzles: Iterable<Puzzle>, options: types.PackOptions = {}): Collection {
  return make("pack", puzzles, options);
}
