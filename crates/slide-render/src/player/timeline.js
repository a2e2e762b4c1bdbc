// The moves from the start, how far along them the game is, and where the user took over.
/* global Game, joins, reversed */
/* exported Timeline */

/**
 * @typedef {{ name: string, start: number, end: number, tiles: number[], locks: number[] }} Stage
 * @typedef {{ optimal: boolean, moves: Step[][], words: string[], stages: Stage[] }} Plan
 */

class Timeline {
  /** @param {Level} level @param {Metric} metric */
  constructor(level, metric) {
    this.game = new Game(level);
    this.metric = metric;
    /** @type {Step[][]} */
    this.moves = [];
    /** How many of the moves have been played. */
    this.at = 0;
    /** @type {Plan | null} */
    this.plan = null;
    /** The move with which the plan begins. */
    this.planStart = 0;
  }

  /** Makes the plan the way on from the last move. @param {Plan} plan */
  follow(plan) {
    this.plan = plan;
    this.planStart = this.moves.length;
    this.moves = [...this.moves, ...plan.moves];
  }

  /** Drops the moves that are yet to come. */
  cut() {
    this.moves.length = this.at;
    this.plan = null;
  }

  /** @param {number} wanted @returns {Step[]} The steps that it took. */
  seek(wanted) {
    const to = Math.max(0, Math.min(this.moves.length, wanted));
    const steps =
      to >= this.at ? this.moves.slice(this.at, to).flat() : this.moves.slice(to, this.at).flat().reverse().map(reversed);
    steps.forEach((step) => this.game.play(step));
    this.at = to;
    return steps;
  }

  /**
   * Takes in steps that the user has played on the game.
   * @param {Step[]} steps
   * @returns {boolean} Whether they left the moves that were to come.
   */
  record(steps) {
    const expected = [];
    let ahead = this.at;
    while (expected.length < steps.length && ahead < this.moves.length) expected.push(...this.moves[ahead++]);
    if (`${expected}` === `${steps}`) {
      this.at = ahead;
      return false;
    }
    this.cut();
    for (const step of steps) {
      const last = this.moves.at(-1) ?? [];
      const goesOn = last.length > 0 && joins(this.metric, last[last.length - 1], step);
      this.moves.splice(this.moves.length - Number(goesOn), 1, goesOn ? [...last, step] : [step]);
    }
    this.at = this.moves.length;
    return true;
  }

  /** How far into the plan the game is, or null if it is not on one. */
  #intoPlan() {
    return this.plan && this.at >= this.planStart ? this.at - this.planStart : null;
  }

  /** @returns {{ left: number, optimal: boolean, words?: string, stage?: Stage, locked: number[] } | null} */
  outlook() {
    const done = this.#intoPlan();
    if (done === null || !this.plan) return null;
    const { moves, optimal, words, stages } = this.plan;
    const stage = stages.find(({ end }) => end > done);
    const locked = stage ? stages.filter(({ end }) => end <= done).flatMap(({ locks }) => locks) : [];
    return { left: moves.length - done, optimal, words: words[done], stage, locked };
  }

  /** The move with which the stage in hand ends, or else the last. */
  endOfStage() {
    const stage = this.outlook()?.stage;
    if (stage) return this.planStart + stage.end;
    return this.at < this.planStart && this.plan ? this.planStart : this.moves.length;
  }

  played() {
    return this.moves.slice(0, this.at).flat();
  }
}
