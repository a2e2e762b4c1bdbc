import * as native from "../generated/slidec.js";
import { asJson, guarded } from "./calls.js";
import type { Handle } from "./handle.js";
import type { Puzzle } from "./puzzle.js";
import type { Distance, Limits, Slide } from "./types.js";

/** A puzzle in play. Moves are written as in a `solution`, such as "a:D2L". */
export class Game {
  readonly #native: Handle<native.Game>;
  readonly #parse: (text: string) => Puzzle[];

  /** @internal */
  constructor(game: Handle<native.Game>, parse: (text: string) => Puzzle[]) {
    [this.#native, this.#parse] = [game, parse];
  }

  /** Makes one or more moves, or throws and makes none. A move is text, or a slide of an exported level. */
  move(moves: string | Slide | readonly (string | Slide)[]): void {
    this.#call("move", { moves });
  }

  /** Takes back the last move. Returns whether there was one. */
  undo(): boolean {
    return this.#call("undo") as boolean;
  }

  /** Makes the move that was last taken back. Returns whether there was one. */
  redo(): boolean {
    return this.#call("redo") as boolean;
  }

  restart(): void {
    this.#call("restart");
  }

  /** The cells of each row: a block's name, "." if empty, "#" for a wall or "-" for a gate. */
  board(): string[][] {
    return this.#call("board") as string[][];
  }

  isSolved(): boolean {
    return this.#call("is_solved") as boolean;
  }

  /** The moves that have been made. */
  moves(): string[] {
    return this.#call("moves") as string[];
  }

  /** Every straight slide that a block can make now. */
  legalMoves(): string[] {
    return this.#call("legal_moves") as string[];
  }

  /** The next move of a solution. It is null if the puzzle is solved, or none was found. */
  hint(limits: Limits = {}): string | null {
    return this.#call("hint", limits) as string | null;
  }

  /** Whether the target can still be reached, and bounds on the moves left. */
  distance(limits: Limits = {}): Distance {
    return this.#call("distance", limits) as Distance;
  }

  /** The fewest moves left. If it is null, `distance` says why. */
  movesLeft(limits: Limits = {}): number | null {
    const { lower, upper } = this.distance(limits);
    return lower === upper ? upper : null;
  }

  /** Every move that begins a shortest solution from here. It is null if a limit leaves that open. */
  bestMoves(limits: Limits = {}): string[] | null {
    return this.#call("best_moves", limits) as string[] | null;
  }

  /** A puzzle that starts from here. */
  position(): Puzzle {
    return this.#parse(this.#call("position") as string)[0];
  }

  /** Draws the current position alone. */
  render(format: "png"): Uint8Array;
  render(format?: "svg" | "text"): string;
  render(format: "svg" | "png" | "text" = "svg"): string | Uint8Array {
    return format === "png" ? guarded(() => native.png(this.render())) : (this.#call("render", { format }) as string);
  }

  /** Returns its memory now. It can still be used. */
  free(): void {
    guarded(this.#native.free.bind(this.#native));
  }

  [Symbol.dispose](): void {
    this.free();
  }

  #call(operation: string, options: object = {}): unknown {
    return JSON.parse(guarded(() => this.#native.get().call(operation, asJson(options))));
  }
}
