// A puzzle in play. The rules are those of the model, which `model.js` holds as WebAssembly.

/* global wasm_bindgen, MODEL_IN_BASE64 */
/* exported Game, reversed, blockOf, bytesOf, OFFSETS */

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {number} Step Four times the block's index, plus an index into OFFSETS. A tilt has the index after the last block's.
 * @typedef {"unit" | "straight" | "finger" | "multi" | "pushes"} Metric
 * @typedef {{ block: number, from: Cell, to: Cell, wasOff: boolean, isOff: boolean, wraps: boolean }} Shift A change of
 *   corner, to be drawn. The block may be off the board before it, or after it.
 * @typedef {Shift[]} Phase Shifts that happen together.
 */

/** Up, down, left and right. @type {Cell[]} */
const OFFSETS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/** @param {Step} step */
const blockOf = (step) => step >> 2;

/** @param {Step} step @returns {Step} */
const reversed = (step) => step ^ 1;

/** @param {string} base64 */
const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

wasm_bindgen.initSync({ module: bytesOf(MODEL_IN_BASE64) });

/** @param {Int16Array} numbers Nine for each shift. */
function phasesOf(numbers) {
  /** @type {Phase[]} */
  const phases = [];
  for (let start = 0; start < numbers.length; start += 9) {
    const [block, fromRow, fromColumn, toRow, toColumn, appears, leaves, wraps, phase] = numbers.subarray(start);
    const flags = { wasOff: appears === 1, isOff: leaves === 1, wraps: wraps === 1 };
    (phases[phase] ??= []).push({ block, from: [fromRow, fromColumn], to: [toRow, toColumn], ...flags });
  }
  return phases;
}

class Game {
  #model;

  /** @param {wasm_bindgen.Model} model @param {Metric} metric @param {string[]} names Of the blocks. */
  constructor(model, metric, names) {
    this.#model = model;
    this.metric = metric;
    this.names = names;
    this.tilts = model.tilts();
    /** What a direction alone moves, if the player has no other choice. */
    this.onlyChoice = model.only_choice();
  }

  /** @param {string} puzzle The `model` that the host was given. @param {Metric} metric */
  static load(puzzle, metric) {
    const model = wasm_bindgen.Model.load(bytesOf(puzzle), metric);
    if (!model) throw new Error("This puzzle is from another version of slidec than its player.");
    return new Game(model, metric, model.names());
  }

  /** Another game of the same puzzle, at its start. */
  restarted() {
    return new Game(this.#model.restarted(), this.metric, this.names);
  }

  /** @param {number} block */
  glides(block) {
    return this.#model.glides(block);
  }

  /** The top left of the block's bounding box. @param {number} block @returns {Cell | undefined} Nothing if it is not on the board. */
  corner(block) {
    const [row, column] = this.#model.corner(block);
    return row === undefined ? undefined : [row, column];
  }

  /** @param {Step} step */
  allows(step) {
    return this.#model.allows(step);
  }

  /** A sentence that says why the step cannot be made. It is empty if it can. @param {Step} step */
  refusal(step) {
    return this.#model.refusal(step);
  }

  /** The same for a block that can make no step. @param {number} block */
  whyStuck(block) {
    return this.#model.why_stuck(block);
  }

  /** For each condition of the puzzle, what it still waits for. The text is empty if it holds. */
  signs() {
    return this.#model.signs();
  }

  /** What must be played when the user asks for a step. @param {Step} step @returns {Step[]} Nothing if it cannot be made. */
  stepsFor(step) {
    return [...this.#model.steps_for(step)];
  }

  /** Whether a step belongs to the same move as the one before it. @param {Step} previous @param {Step} next */
  joins(previous, next) {
    return this.#model.joins(previous, next);
  }

  /** Whether the move that this step is part of can go on. @param {Step} last */
  canContinue(last) {
    return this.#model.can_continue(last);
  }

  /** @param {Step} step It must be allowed. */
  play(step) {
    return phasesOf(this.#model.play(step));
  }

  /** How many of the steps so far have pushed another block. */
  pushes() {
    return this.#model.pushes();
  }

  /** Takes back the last step, which no step the other way may be able to do. @returns {Phase[]} */
  undo() {
    /** @param {Shift} shift */
    const backwards = (shift) => ({ ...shift, from: shift.to, to: shift.from, wasOff: shift.isOff, isOff: shift.wasOff });
    return phasesOf(this.#model.undo())
      .reverse()
      .map((phase) => phase.map(backwards));
  }

  /** @param {Game} other A game of the same puzzle. */
  hasPositionOf(other) {
    return this.#model.has_position_of(other.#model);
  }

  /** It is the same for positions that differ only by swapping interchangeable blocks. */
  stateHash() {
    return this.#model.state_hash();
  }

  /** The hash of the state after each move. */
  nextHashes() {
    return [...this.#model.next_hashes()];
  }

  /** One move to the state that has this hash. @param {number} hash @param {Metric} metric @returns {Step[]} */
  moveTo(hash, metric) {
    return [...this.#model.move_to(hash, metric)];
  }

  isSolved() {
    return this.#model.is_solved();
  }

  isReversible() {
    return this.#model.is_reversible();
  }

  /** Whether the target is out of reach for good. It is false if that would take long to tell. */
  isDeadEnd() {
    return this.#model.is_dead_end();
  }
}
