// The steps from the start, how far along them the game is, and where the user took over.
/* exported Timeline */

/**
 * @typedef {{ line: string, why: string, cells: { row: number, column: number }[] }} Lesson
 * @typedef {{ name: string, start: number, end: number, tiles: number[], locks: number[], lesson?: Lesson | null }} Stage
 * @typedef {{ optimal: boolean, moves: Step[][], words: string[], stages: Stage[], stagesBefore?: number }} Plan The last field
 *   counts the stages that were finished by earlier plans.
 * @typedef {{ left: number, optimal: boolean, isPartway: boolean, words?: string }} Outlook
 * @typedef {{ plan: Plan, moveEnds: number[], until: number }} Stretch The part of the steps that a plan covers.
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

/** Each remembered plan is replayed after a move that leaves the current one, so only so many are kept. */
const MAX_KNOWN_PLANS = 20;

/**
 * What is left of a plan after some whole moves and some steps of the next.
 * @param {Plan} plan @param {number} move @param {number} steps
 * @returns {Plan}
 */
function restOf({ optimal, moves, words, stages, stagesBefore }, move, steps) {
  return {
    optimal,
    stagesBefore,
    moves: moves.slice(move).map((all, index) => (index === 0 ? all.slice(steps) : all)),
    words: words.slice(move),
    stages: stages.map((stage) => ({ ...stage, start: stage.start - move, end: stage.end - move })),
  };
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
  /** The count of steps before each of the user's drags, several of which may make one move. @type {number[]} */
  #dragStarts = [];
  /** The count of steps after which the game was first solved. */
  #firstSolved = Infinity;
  /** The plans that have been followed, the latest first. @type {{ plan: Plan, before: Step[] }[]} */
  #knownPlans = [];
  /** What was followed of earlier plans, so that rewinding shows their stages. @type {Stretch[]} */
  #earlier = [];
  /** The count of steps at which an optimal plan was taken up, if going on with the user's last move there might beat it. */
  #doubtfulAt = -1;

  /** In `pushes`, what a step costs depends on the position, so this game plays all of the steps ahead. */
  #ahead;
  /** The count of steps after each push, where those are counted. @type {number[]} */
  #pushEnds = [];

  /** @param {Game} game It must be at its start. */
  constructor(game) {
    this.game = game;
    this.#ahead = game.metric === "pushes" ? game.restarted() : undefined;
    this.#noteIfSolved();
  }

  get length() {
    return this.#moveEnds.length - 1;
  }

  /** How many moves have been played or begun. */
  get at() {
    return countUpTo(this.#moveEnds, this.done - 1);
  }

  /** How many moves it took to solve the game. Any that come after the win do not count. */
  get movesToSolve() {
    return this.costOf(Math.min(this.#firstSolved, this.done));
  }

  /** What the metric counts for so many steps. A walk that has not yet pushed is free. @param {number} count */
  costOf(count) {
    return this.#ahead ? countUpTo(this.#pushEnds, count) : countUpTo(this.#moveEnds, count - 1);
  }

  /** Whether the plan is optimal from this position, but perhaps not for someone who is in the middle of this move. */
  get isPlanInDoubt() {
    return this.done === this.#doubtfulAt;
  }

  /** The count of steps after so many moves. @param {number} move */
  endOf(move) {
    return this.#moveEnds[Math.max(0, Math.min(this.length, move))];
  }

  /** The count of steps after the move that is under way, or else the next. */
  endOfNextMove() {
    return this.endOf(countUpTo(this.#moveEnds, this.done));
  }

  /** The count of steps before the last move, or before the last drag or the plan if that began later. */
  startOfLastAction() {
    const starts = [...this.#dragStarts, this.plan ? this.#planMoveEnds[0] : 0];
    return starts.reduce((latest, start) => (start < this.done ? Math.max(latest, start) : latest), this.endOf(this.at - 1));
  }

  /** The count of steps after the current stage, or else after the last move. */
  endOfStage() {
    const current = this.currentStage();
    if (current) return current.end;
    return this.plan && this.done < this.#planMoveEnds[0] ? this.#planMoveEnds[0] : this.steps.length;
  }

  /** The stage that the next step is part of, if any. @param {number} done A count of steps. */
  currentStage(done = this.done) {
    const own = this.plan ? [{ plan: this.plan, moveEnds: this.#planMoveEnds, until: Infinity }] : [];
    const stretch = [...this.#earlier, ...own].find(({ moveEnds, until }) => moveEnds[0] <= done && done < until);
    if (!stretch) return undefined;
    const { plan, moveEnds, until } = stretch;
    const finished = countUpTo(moveEnds, done) - 1;
    const [played, before] = [plan.stages.filter(({ start, end }) => end > start), plan.stagesBefore ?? 0];
    const index = played.findIndex(({ end }) => end > finished);
    if (index < 0) return undefined;
    const locked = plan.stages.filter(({ end }) => end <= finished).flatMap(({ locks }) => locks);
    const [stage, number, total] = [played[index], before + index + 1, before + played.length];
    return { stage, number, total, locked, end: Math.min(until, moveEnds[stage.end]) };
  }

  /** Each stage of the plan that has moves, with its number and the count of steps at its end. */
  stageEnds() {
    const played = (this.plan?.stages ?? []).filter(({ start, end }) => end > start);
    const numbered = played.map((stage, index) => ({ stage, number: (this.plan?.stagesBefore ?? 0) + index + 1 }));
    return numbered.filter(({ stage }) => stage.end > 0).map((it) => ({ ...it, steps: this.#planMoveEnds[it.stage.end] }));
  }

  /**
   * Appends the plan after the last step. It is ignored if the game has rejoined another since it was asked for.
   * @param {Plan} plan
   */
  follow(plan) {
    if (this.plan) return;
    const left = this.#earlier.at(-1);
    const last = left && this.currentStage(left.until - 1);
    plan.stagesBefore ??= last ? last.number - Number(left.moveEnds[last.stage.end] > left.until) : 0;
    const others = this.#knownPlans.filter((known) => known.plan !== plan);
    this.#knownPlans = [{ plan, before: [...this.steps] }, ...others].slice(0, MAX_KNOWN_PLANS);
    this.#appendPlan(plan);
  }

  /** Drops the steps that are yet to come, to make room for a new plan. */
  cut() {
    // The host has given up a plan that still held, so it wants no earlier one either.
    if (this.plan && !this.isPlanInDoubt) this.#knownPlans = [];
    this.#truncate();
  }

  /** Takes up a known plan, if one passes through the current position. @returns {boolean} Whether one does. */
  rejoin() {
    for (const { plan, before } of this.#knownPlans) {
      const found = this.#restFromHere(plan, before);
      if (!found) continue;
      this.#truncate();
      this.#appendPlan(found.rest);
      if (plan.optimal && this.#mayGoOnUnlike(found.stepsAround)) this.#doubtfulAt = this.done;
      return true;
    }
    return false;
  }

  /** @param {number} count A number of steps from the start. @returns {Phase[]} What it took to get there. */
  seek(count) {
    const phases =
      count >= this.done
        ? this.steps.slice(this.done, count).flatMap((step) => this.game.play(step))
        : this.steps.slice(count, this.done).flatMap(() => this.game.undo());
    this.done = count;
    this.#noteIfSolved();
    return phases;
  }

  /**
   * Records steps that the user has played on the game.
   * @param {Step[]} steps
   * @returns {boolean} Whether they left the steps that were to come.
   */
  record(steps) {
    const hasLeft = steps.some((step, index) => step !== this.steps[this.done + index]);
    if (hasLeft) {
      this.#truncate();
      this.#append(steps);
    }
    this.#dragStarts.push(this.done);
    this.done += steps.length;
    this.#noteIfSolved();
    return hasLeft;
  }

  /** @returns {Outlook | null} Null if the game is on no plan. */
  outlook() {
    const finished = countUpTo(this.#planMoveEnds, this.done) - 1;
    if (finished < 0 || !this.plan) return null;
    const { words } = this.plan;
    const optimal = this.plan.optimal && !this.isPlanInDoubt;
    const isPartway = this.endOf(this.at) !== this.done;
    const left = this.costOf(this.steps.length) - this.costOf(this.done);
    return { left, optimal, isPartway, words: words[finished] };
  }

  played() {
    return this.steps.slice(0, this.done);
  }

  #noteIfSolved() {
    if (this.done < this.#firstSolved && this.game.isSolved()) this.#firstSolved = this.done;
  }

  #truncate() {
    if (this.plan) this.#earlier.push({ plan: this.plan, moveEnds: this.#planMoveEnds, until: this.done });
    this.#earlier = this.#earlier.filter(({ moveEnds }) => moveEnds[0] < this.done);
    this.#earlier.forEach((stretch) => (stretch.until = Math.min(stretch.until, this.done)));
    this.#moveEnds.length = this.at;
    this.#moveEnds.push(this.done);
    this.steps.splice(this.done).forEach(() => this.#ahead?.undo());
    this.#pushEnds = this.#pushEnds.filter((end) => end <= this.done);
    this.#dragStarts = this.#dragStarts.filter((start) => start < this.done);
    if (this.#firstSolved > this.done) this.#firstSolved = Infinity;
    this.plan = null;
    this.#doubtfulAt = -1;
  }

  /**
   * Whether the last move can go on, and is not part of a move that a plan makes here. The plan's proof does not cover such a move.
   * @param {Step[]} planned The plan's steps into and out of this position.
   */
  #mayGoOnUnlike(planned) {
    if (this.done === 0 || this.game.isSolved()) return false;
    const last = this.steps[this.done - 1];
    return !planned.some((step) => this.game.joins(last, step)) && this.game.canContinue(last);
  }

  /**
   * The plan from the last place where it passes through the current position, and its steps on either side of that place.
   * @param {Plan} plan @param {Step[]} before The steps that lead to its start.
   */
  #restFromHere(plan, before) {
    const [replay, lastPlayed] = [this.game.restarted(), this.steps[this.done - 1]];
    before.forEach((step) => replay.play(step));
    /** @type {[move: number, steps: number] | undefined} */
    let found;
    plan.moves.forEach((steps, move) =>
      steps.forEach((step, index) => {
        // The plan's count of moves holds partway through a move only if the game is in that move too.
        const fits = index === 0 || this.#ahead || (this.done > 0 && this.game.joins(lastPlayed, step));
        if (fits && replay.hasPositionOf(this.game)) found = [move, index];
        replay.play(step);
      }),
    );
    if (replay.hasPositionOf(this.game)) found = [plan.moves.length, 0];
    if (!found) return undefined;
    const rest = restOf(plan, ...found);
    const steps = [...before, ...plan.moves.flat()];
    const place = steps.length - rest.moves.flat().length;
    return { rest, stepsAround: steps.slice(Math.max(0, place - 1), place + 1) };
  }

  /** @param {Plan} plan */
  #appendPlan(plan) {
    this.plan = plan;
    this.#planMoveEnds = [this.steps.length];
    for (const move of plan.moves) {
      this.#append(move);
      this.#planMoveEnds.push(this.steps.length);
    }
  }

  /** @param {Step[]} steps */
  #append(steps) {
    for (const step of steps) {
      const last = this.steps.at(-1);
      const isAfterWalk = this.#ahead && this.#pushEnds.at(-1) !== this.steps.length;
      if (last !== undefined && (isAfterWalk || this.game.joins(last, step))) this.#moveEnds.pop();
      this.#moveEnds.push(this.steps.push(step));
      this.#ahead?.play(step);
      if (this.#ahead && this.#ahead.pushes() > this.#pushEnds.length) this.#pushEnds.push(this.steps.length);
    }
  }
}
