import type * as native from "../generated/slidec.js";
import { call } from "./calls.js";
import type { Distance, Limits, Slide } from "./types.js";

/** A puzzle in play. Moves are written as in a `solution`, such as "a:D2L". */
export class Game {
  readonly #native: native.Game;

  /** @internal */
  constructor(game: native.Game) {
    this.#native = game;
  }

  /** Makes one or more moves, or throws and makes none. A move is text, or a slide of an exported level. */
  move(moves: string | Slide | readonly (string | Slide)[]): void {
    call(this.#native, "move", { moves });
  }

  /** Takes back the last move. Returns whether there was one. */
  undo(): boolean {
    return call(this.#native, "undo") as boolean;
  }

  /** Makes the move that was last taken back. Returns whether there was one. */
  redo(): boolean {
    return call(this.#native, "redo") as boolean;
  }

  restart(): void {
    call(this.#native, "restart");
  }

  /** The cells of each row: a block's name, "." if empty, "#" for a wall or "-" for a gate. */
  board(): string[][] {
    return call(this.#native, "board") as string[][];
  }

  isSolved(): boolean {
    return call(this.#native, "is_solved") as boolean;
  }

  /** The moves that have been made. */
  moves(): string[] {
    return call(this.#native, "moves") as string[];
  }

  /** Every straight slide that a block can make now. */
  legalMoves(): string[] {
    return call(this.#native, "legal_moves") as string[];
  }

  /** The next move of a solution. It is null if the puzzle is solved, or none was found. */
  hint(limits: Limits = {}): string | null {
    return call(this.#native, "hint", limits) as string | null;
  }

  /** Whether the target can still be reached, and bounds on the moves left. */
  distance(limits: Limits = {}): Distance {
    return call(this.#native, "distance", limits) as Distance;
  }

  /** The fewest moves left. If it is null, `distance` says why. */
  movesLeft(limits: Limits = {}): number | null {
    const { lower, upper } = this.distance(limits);
    return lower === upper ? upper : null;
  }
}
