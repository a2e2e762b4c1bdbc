// Which steps are legal, and when a level is solved. The tests compare this with slide-model.
/* exported Game, joins, reversed, blockOf, OFFSETS */

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {number} Step Four times the block's index, plus an index into OFFSETS.
 * @typedef {"unit" | "straight" | "finger" | "multi"} Metric
 * @typedef {"top" | "bottom" | "left" | "right"} Edge
 * @typedef {{ id: string, class: number, cells: Cell[], axes: string, passes_gates: boolean }} Block
 * @typedef {{ class: number, cells?: Cell[], edge?: Edge }} Requirement
 * @typedef {{ blocks: Requirement[], empty: Cell[] }} Target
 * @typedef {{ rows: number, columns: number, walls: Cell[], gates: Cell[], blocks: Block[], targets: Target[] }} Level
 */

/** Up, down, left and right. @type {Cell[]} */
const OFFSETS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/** @param {Step} step */
const blockOf = (step) => step >> 2;

/** @param {Step} step @returns {Step} */
const reversed = (step) => step ^ 1;

/**
 * Whether a step belongs to the same move as the one before it.
 * @param {Metric} metric @param {Step} previous @param {Step} next
 */
function joins(metric, previous, next) {
  return {
    unit: false,
    straight: previous === next,
    finger: blockOf(previous) === blockOf(next),
    multi: previous % 4 === next % 4,
  }[metric];
}

class Game {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    /** The cells of each block. */
    this.cells = level.blocks.map((block) => block.cells);
    this.walls = new Set(level.walls.map((cell) => this.#index(cell)));
    this.gates = new Set(level.gates.map((cell) => this.#index(cell)));
    /** @type {Map<number, number>} */
    this.occupants = new Map();
    this.cells.forEach((cells, block) => cells.forEach((cell) => this.occupants.set(this.#index(cell), block)));
  }

  /** @param {Step} step */
  allows(step) {
    const { rows, columns, blocks } = this.level;
    const { axes, passes_gates: passesGates } = blocks[blockOf(step)];
    if (axes === (step % 4 < 2 ? "horizontal" : "vertical")) return false;
    return this.#cellsAfter(step).every((cell) => {
      const index = this.#index(cell);
      const isOnBoard = cell[0] >= 0 && cell[0] < rows && cell[1] >= 0 && cell[1] < columns;
      const isOpen = isOnBoard && !this.walls.has(index) && (passesGates || !this.gates.has(index));
      return isOpen && (this.occupants.get(index) ?? blockOf(step)) === blockOf(step);
    });
  }

  /** @param {number} block @returns {Step[]} */
  stepsOf(block) {
    return OFFSETS.map((_, direction) => 4 * block + direction).filter((step) => this.allows(step));
  }

  /** @param {Step} step It must be allowed. */
  play(step) {
    const block = blockOf(step);
    this.cells[block].forEach((cell) => this.occupants.delete(this.#index(cell)));
    this.cells[block] = this.#cellsAfter(step);
    this.cells[block].forEach((cell) => this.occupants.set(this.#index(cell), block));
  }

  /** The top left corner of the block's bounding box. @param {number} block @returns {Cell} */
  corner(block) {
    const cells = this.cells[block];
    return [cells[0][0], cells.reduce((min, cell) => Math.min(min, cell[1]), Infinity)];
  }

  isSolved() {
    return this.level.targets.some(
      ({ blocks, empty }) => empty.every((cell) => !this.occupants.has(this.#index(cell))) && this.#canMatch(blocks),
    );
  }

  /** Bipartite matching: whether a different block meets each requirement. @param {Requirement[]} requirements */
  #canMatch(requirements) {
    /** @type {Map<number, Requirement>} */
    const matching = new Map();
    return requirements.every((requirement) => this.#augment(matching, requirement));
  }

  /**
   * Adds a requirement to the matching, by breadth-first search for an augmenting path.
   * @param {Map<number, Requirement>} matching @param {Requirement} requirement
   */
  #augment(matching, requirement) {
    // Each block that was reached has the block before it on the path, or -1. The map is also the queue.
    const parents = new Map(this.#candidates(requirement).map((block) => [block, -1]));
    for (let block of parents.keys()) {
      const displaced = matching.get(block);
      if (!displaced) {
        while (block >= 0) {
          const parent = parents.get(block) ?? -1;
          matching.set(block, matching.get(parent) ?? requirement);
          block = parent;
        }
        return true;
      }
      for (const next of this.#candidates(displaced)) if (!parents.has(next)) parents.set(next, block);
    }
    return false;
  }

  /** @param {Requirement} requirement @returns {number[]} */
  #candidates({ class: requiredClass, cells, edge }) {
    const { rows, columns, blocks } = this.level;
    if (cells) {
      const block = this.occupants.get(this.#index(cells[0]));
      const isThere =
        block !== undefined && blocks[block].class === requiredClass && `${this.cells[block][0]}` === `${cells[0]}`;
      return isThere ? [block] : [];
    }
    const [axis, line] = { top: [0, 0], bottom: [0, rows - 1], left: [1, 0], right: [1, columns - 1] }[edge ?? "top"];
    return [...blocks.keys()].filter(
      (block) => blocks[block].class === requiredClass && this.cells[block].some((cell) => cell[axis] === line),
    );
  }

  /** @param {Step} step @returns {Cell[]} */
  #cellsAfter(step) {
    const [down, across] = OFFSETS[step % 4];
    return this.cells[blockOf(step)].map(([row, column]) => [row + down, column + across]);
  }

  /** @param {Cell} cell */
  #index([row, column]) {
    return row * this.level.columns + column;
  }
}
