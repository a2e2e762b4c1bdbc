// Which steps are legal, and when a level is solved. The tests compare this with slide-model.
/* exported Game, joins, reversed, blockOf, OFFSETS */

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {number} Step Four times the block's index, plus an index into OFFSETS.
 * @typedef {"unit" | "straight" | "finger" | "multi"} Metric
 * @typedef {"top" | "bottom" | "left" | "right"} Edge
 * @typedef {{ edge: Edge, first: number, last: number }} Exit
 * @typedef {{ closed?: Cell[], exits?: Exit[], motion?: "stepwise" | "glide" | "dock" }} ExtendedRules
 * @typedef {{ id: string, class: number, cells: Cell[], axes: string, passes_gates: boolean } & ExtendedRules} Block
 * @typedef {{ class: number, cells?: Cell[], edge?: Edge, out?: true }} Requirement
 * @typedef {{ blocks: Requirement[], empty: Cell[] }} Target
 * @typedef {{ rows: number, columns: number, walls: Cell[], gates: Cell[], fences?: Cell[][] }} Terrain
 * @typedef {Terrain & { blocks: Block[], targets: Target[] }} Level
 * @typedef {{ distance: number, leaves: boolean }} Travel The distance counts only cells on the board.
 * @typedef {{ block: number, from: Cell, to: Cell, isOut: boolean }} Shift A change of corner, to be drawn.
 */

/** Up, down, left and right. @type {Cell[]} */
const OFFSETS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/** @type {Edge[]} */
const EDGES = ["top", "bottom", "left", "right"];

/** @param {Cell[]} cells @param {number} direction @param {number} count @returns {Cell[]} */
const shifted = (cells, direction, count) =>
  cells.map(([row, column]) => [row + count * OFFSETS[direction][0], column + count * OFFSETS[direction][1]]);

/** The least and the greatest row, for axis 0, or column. @param {Cell[]} cells @param {number} axis */
const bounds = (cells, axis) =>
  cells.reduce(([min, max], cell) => [Math.min(min, cell[axis]), Math.max(max, cell[axis])], [Infinity, -Infinity]);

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
  /** Each step that has been played, with the cells that its block covered before it. */
  #history = /** @type {{ cells: Cell[], shift: Shift }[]} */ ([]);

  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    /** The cells of each block. One that has left the board has none. */
    this.cells = level.blocks.map((block) => block.cells);
    /** @param {Cell[]} cells */
    const set = (cells) => new Set(cells.map((cell) => this.#index(cell)));
    this.walls = set(level.walls);
    this.gates = set(level.gates);
    this.closed = level.blocks.map((block) => set(block.closed ?? []));
    this.fences = new Set(level.fences?.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
    /** @type {Map<number, number>} */
    this.occupants = new Map();
    this.cells.forEach((cells, block) => this.place(block, cells));
  }

  /** @param {number} block */
  glides(block) {
    return (this.level.blocks[block].motion ?? "stepwise") !== "stepwise";
  }

  isReversible() {
    return this.level.blocks.every(({ exits }, block) => !exits?.length && !this.glides(block));
  }

  /** @param {Step} step @returns {Travel | null} Null if the step is illegal. */
  travel(step) {
    const [block, direction] = [blockOf(step), step % 4];
    const { axes, motion } = this.level.blocks[block];
    if (axes === (direction < 2 ? "horizontal" : "vertical") || this.cells[block].length === 0) return null;
    for (let distance = 0; ; distance++) {
      if (distance === 1 && !this.glides(block)) return { distance, leaves: false };
      const cells = shifted(this.cells[block], direction, distance);
      const obstacle = this.#obstacle(block, cells, direction);
      if (obstacle) return distance > 0 && (motion !== "dock" || obstacle === "block") ? { distance, leaves: false } : null;
      if (this.#isAtExit(block, cells, direction)) return { distance, leaves: true };
    }
  }

  /** @param {Step} step */
  allows(step) {
    return this.travel(step) !== null;
  }

  /** @param {number} block @returns {Step[]} */
  stepsOf(block) {
    return OFFSETS.map((_, direction) => 4 * block + direction).filter((step) => this.allows(step));
  }

  /**
   * In a tile puzzle, the steps that a push on this tile makes, beginning with the tile beside the gap.
   * @param {Step} step @returns {Step[]} There are none if the gap does not lie that way.
   */
  stepsOfPush(step) {
    const [direction, line] = [step % 4, [step]];
    while (!this.allows(line[0])) {
      const [ahead] = shifted(this.cells[blockOf(line[0])], direction, 1);
      const tile = this.#isOnBoard(ahead) ? this.occupants.get(this.#index(ahead)) : undefined;
      if (tile === undefined) return [];
      line.unshift(4 * tile + direction);
    }
    return line;
  }

  /** @param {Step} step It must be allowed. @returns {Shift} */
  play(step) {
    const [block, direction] = [blockOf(step), step % 4];
    const { distance, leaves } = /** @type {Travel} */ (this.travel(step));
    const [cells, from] = [this.cells[block], this.corner(block)];
    const shift = { block, from, to: shifted([from], direction, distance + Number(leaves))[0], isOut: leaves };
    this.#history.push({ cells, shift });
    this.place(block, leaves ? [] : shifted(cells, direction, distance));
    return shift;
  }

  /** Takes back the last step, which no step the other way may be able to do. @returns {Shift} */
  undo() {
    const [{ cells, shift }] = this.#history.splice(-1);
    this.place(shift.block, cells);
    return { block: shift.block, from: shift.to, to: shift.from, isOut: false };
  }

  /** Puts a block on these cells, whatever the rules say. @param {number} block @param {Cell[]} cells */
  place(block, cells) {
    const own = this.cells[block].map((cell) => this.#index(cell)).filter((index) => this.occupants.get(index) === block);
    own.forEach((index) => this.occupants.delete(index));
    this.cells[block] = cells;
    cells.forEach((cell) => this.occupants.set(this.#index(cell), block));
  }

  /** The top left corner of the bounding box of a block on the board. @param {number} block @returns {Cell} */
  corner(block) {
    return [this.cells[block][0][0], bounds(this.cells[block], 1)[0]];
  }

  /** Whether every block stands where it does in another game of the same level. @param {Game} other */
  hasPositionOf(other) {
    return this.cells.every(([first], block) => `${first}` === `${other.cells[block][0]}`);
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
  #candidates({ class: requiredClass, cells, edge, out }) {
    const { rows, columns, blocks } = this.level;
    if (cells) {
      const block = this.occupants.get(this.#index(cells[0]));
      const isThere =
        block !== undefined && blocks[block].class === requiredClass && `${this.cells[block][0]}` === `${cells[0]}`;
      return isThere ? [block] : [];
    }
    const [axis, line] = { top: [0, 0], bottom: [0, rows - 1], left: [1, 0], right: [1, columns - 1] }[edge ?? "top"];
    /** @param {Cell[]} covered */
    const meets = (covered) => (out ? covered.length === 0 : covered.some((cell) => cell[axis] === line));
    return [...blocks.keys()].filter((block) => blocks[block].class === requiredClass && meets(this.cells[block]));
  }

  /** @param {number} block @param {Cell[]} cells @param {number} direction */
  #isAtExit(block, cells, direction) {
    const [first, last] = bounds(cells, direction < 2 ? 1 : 0);
    const exits = this.level.blocks[block].exits ?? [];
    return (
      exits.some((exit) => exit.edge === EDGES[direction] && exit.first <= first && last <= exit.last) &&
      !shifted(cells, direction, 1).every((cell) => this.#isOnBoard(cell))
    );
  }

  /**
   * What keeps a block on these cells from going one cell on or, at an exit, wholly off the board.
   * @param {number} block @param {Cell[]} cells @param {number} direction
   * @returns {"board" | "block" | null} It is "block" only if the way would be clear without the other blocks.
   */
  #obstacle(block, cells, direction) {
    const isLeaving = this.#isAtExit(block, cells, direction);
    const [near, far] = isLeaving ? bounds(cells, direction < 2 ? 0 : 1) : [0, 0];
    let isBlocked = false;
    for (let gone = 0; gone <= far - near; gone++) {
      const [before, after] = [gone, gone + 1].map((count) => shifted(cells, direction, count));
      const onBoard = after.filter((cell) => this.#isOnBoard(cell)).map((cell) => this.#index(cell));
      const isOpen = (isLeaving || onBoard.length === cells.length) && onBoard.every((index) => this.#admits(block, index));
      if (!isOpen || this.#meetsFence(before, after)) return "board";
      isBlocked ||= onBoard.some((index) => (this.occupants.get(index) ?? block) !== block);
    }
    return isBlocked ? "block" : null;
  }

  /** @param {number} block @param {number} index */
  #admits(block, index) {
    const mayPass = this.level.blocks[block].passes_gates || !this.gates.has(index);
    return mayPass && !this.walls.has(index) && !this.closed[block].has(index);
  }

  /** Whether a block would cross a fence, or come to lie on one. @param {Cell[]} before @param {Cell[]} after */
  #meetsFence(before, after) {
    if (this.fences.size === 0) return false;
    const covered = new Set(after.map(String));
    return after.some((cell, index) => {
      const neighbours = [1, 3].map((direction) => `${shifted([cell], direction, 1)}`).filter((it) => covered.has(it));
      return [before[index], ...neighbours].some((other) => this.fences.has(`${cell} ${other}`));
    });
  }

  /** @param {Cell} cell */
  #isOnBoard([row, column]) {
    return row >= 0 && row < this.level.rows && column >= 0 && column < this.level.columns;
  }

  /** @param {Cell} cell */
  #index([row, column]) {
    return row * this.level.columns + column;
  }
}
