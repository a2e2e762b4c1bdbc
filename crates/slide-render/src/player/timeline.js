// The steps from the start, how far along them the game is, and where the user took over.
/* global Game, joins */
/* exported Timeline */

/**
 * @typedef {{ name: string, start: number, end: number, tiles: number[], locks: number[] }} Stage
 * @typedef {{ optimal: boolean, moves: Step[][], words: string[], stages: Stage[] }} Plan
 * @typedef {{ left: number, optimal: boolean, isPartway: boolean, words?: string, stage?: Stage, locked: number[] }} Outlook
 */

/** How many of the sorted numbers are at most the limit. @param {number[]} numbers @param {number} limit */
function countUpTo(numbers, limit) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Timeline {
  /** @type {Step[]} */
  steps = [];
  /** How many of the steps have been played. */
  done = 0;
  /** @type {Plan | null} */
  plan = null;
  /** The count of steps at the start, and after each move. */
  #moveEnds = [0];
  /** The same for the plan's own moves, whose first may only finish one of the user's. */
  #planMoveEnds = [0];

  /** @param {Level} level @param {Metric} metric */
  constructor(level, metric) {
    this.game = new Game(level);
    this.metric = metric;
  }

  get length() {
    return this.#moveEnds.length - 1;
  }

  /** How many moves have been played or begun. */
  get at() {
    return countUpTo(this.#moveEnds, this.done - 1);
  }

  /** The count of steps after so many moves. @param {number} move */
  endOf(move) {
    return this.#moveEnds[Math.max(0, Math.min(this.length, move))];
  }

  /** The count of steps after the move that is under way, or else the next. */
  endOfNextMove() {
    return this.endOf(countUpTo(this.#moveEnds, this.done));
  }

  /** The count of steps after the current stage, or else after the last move. */
  endOfStage() {
    const stage = this.outlook()?.stage;
    if (stage) return this.#planMoveEnds[stage.end];
    return this.plan && this.done < this.#planMoveEnds[0] ? this.#planMoveEnds[0] : this.steps.length;
  }

  /** Appends the plan after the last step. @param {Plan} plan */
  follow(plan) {
    this.plan = plan;
    this.#planMoveEnds = [this.steps.length];
    for (const move of plan.moves) {
      this.#append(move);
      this.#planMoveEnds.push(this.steps.length);
    }
  }

  /** Drops the steps that are yet to come. */
  cut() {
    this.#moveEnds.length = this.at;
    this.#moveEnds.push(this.done);
    this.steps.length = this.done;
    this.plan = null;
  }

  /** @param {number} count A number of steps from the start. @returns {Shift[]} What it took to get there. */
  seek(count) {
    const shifts =
      count >= this.done
        ? this.steps.slice(this.done, count).map((step) => this.game.play(step))
        : this.steps.slice(count, this.done).map(() => this.game.undo());
    this.done = count;
    return shifts;
  }

  /**
   * Records steps that the user has played on the game.
   * @param {Step[]} steps
   * @returns {boolean} Whether they left the steps that were to come.
   */
  record(steps) {
    const hasLeft = steps.some((step, index) => step !== this.steps[this.done + index]);
    if (hasLeft) {
      this.cut();
      this.#append(steps);
    }
    this.done += steps.length;
    return hasLeft;
  }

  /** @returns {Outlook | null} Null if the game is on no plan. */
  outlook() {
    const finished = countUpTo(this.#planMoveEnds, this.done) - 1;
    if (finished < 0 || !this.plan) return null;
    const { optimal, words, stages } = this.plan;
    const stage = stages.find(({ end }) => end > finished);
    const locked = stage ? stages.filter(({ end }) => end <= finished).flatMap(({ locks }) => locks) : [];
    const isPartway = this.endOf(this.at) !== this.done;
    return { left: this.length - this.at, optimal, isPartway, words: words[finished], stage, locked };
  }

  played() {
    return this.steps.slice(0, this.done);
  }

  /** @param {Step[]} steps */
  #append(steps) {
    for (const step of steps) {
      const last = this.steps.at(-1);
      if (last !== undefined && joins(this.metric, last, step)) this.#moveEnds.pop();
      this.#moveEnds.push(this.steps.push(step));
    }
  }
}
