// The controls round a board. Whoever hosts the player supplies its plans.
/* global Board, Game, Outline, StateMap, Timeline */
/* exported Player */

const SPEEDS = [0.5, 1, 2, 4, 10];
const MOVE_MILLISECONDS = 600;
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const DEAD_END = "This is a dead end: the target cannot be reached from here.";
const NO_MORE_WORDS = "The solution is too long for its later moves to be given in words.";
const KEY_TO_MARKS = "Shaded tiles are finished. Outlined ones are being placed, and the red dashes show where they are going.";
const HELP =
  "Drag a block to take over. Keys: ← → move, Space play, S stage, Home, End; " +
  "B picks a block for the arrows, and Esc lets it go.";
const HELP_FOR_ONE_CHOICE = "Swipe or use the arrow keys to take over. Keys: P previous, N next, Space play, Home, End.";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {Node[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties = {}, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {number} count @param {Metric} metric */
function counted(count, metric) {
  const [one, many] = metric === "pushes" ? ["push", "pushes"] : [`${metric} move`, `${metric} moves`];
  return `${count} ${count === 1 ? one : many}`;
}

class Player {
  /** @type {number | undefined} */
  #timer;
  /** The block that the arrow keys move. @type {number | undefined} */
  #chosen;
  /** The message from the host, and the number of steps after which it applies. */
  #message = { at: -1, text: "" };
  /** @type {() => void} */
  #onTakeOver;
  /** @type {StateMap | undefined} */
  #map;
  /** The host may replace this. It is called whenever the position or the plan may have changed. */
  onRefresh = () => {};

  /**
   * @param {HTMLElement} root It holds the drawn boards.
   * @param {string} model @param {Metric} metric
   * @param {() => void} onTakeOver Called when the user's moves have left the plan, or may allow a better one.
   */
  constructor(root, model, metric, onTakeOver) {
    const game = Game.load(model, metric);
    this.timeline = new Timeline(game);
    this.#onTakeOver = onTakeOver;
    const svg = /** @type {SVGSVGElement} */ (root.querySelector(".board"));
    this.board = new Board(svg, game, {
      grabbed: () => this.pause(),
      blocked: (why) => (this.refusal.textContent = why),
      moved: (steps) => this.#record(steps),
    });
    this.outline = new Outline(this.timeline, this.board, (count) => this.#skip(count));

    /** @param {string} textContent @param {() => void} onclick */
    const button = (textContent, onclick) => element("button", { type: "button", textContent, onclick });
    this.buttons = {
      previous: button("Previous", () => this.#back()),
      play: button("Play", () => this.#toggle()),
      next: button("Next", () => this.#skip(this.timeline.endOfNextMove())),
      stage: button("Next stage", () => this.#skip(this.timeline.endOfStage())),
    };
    const speeds = SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`, speed === 1, speed === 1));
    this.speed = element("select", { ariaLabel: "Speed" }, speeds);
    this.slider = element("input", { type: "range", min: "0", ariaLabel: "Move" });
    this.slider.oninput = () => this.#skip(this.timeline.endOf(this.slider.valueAsNumber));
    this.controls = element("div", { className: "controls" }, [...Object.values(this.buttons), this.speed]);
    this.status = element("p", { className: "status", role: "status" });
    this.stage = element("p", { className: "stage" });
    this.refusal = element("p", { className: "refusal", role: "status" });
    this.why = element("p", { className: "why" });
    this.key = element("p", { className: "help", textContent: KEY_TO_MARKS });
    this.words = element("p", { className: "next-move" });
    this.help = element("p", { className: "help", textContent: game.onlyChoice === undefined ? HELP : HELP_FOR_ONE_CHOICE });
    root.append(this.slider, this.controls, this.status, this.refusal, this.stage, this.why, this.words, this.key, this.outline.root, this.help);
    root.tabIndex = 0;
    root.onkeydown = (event) => this.#press(event, root);
    this.#refresh();
  }

  /** @param {Plan} plan A solution from the position that the steps so far reach. */
  follow(plan) {
    this.timeline.follow(plan);
    this.#refresh();
  }

  /** Goes back to the start, with this plan or none. @param {Plan | null} plan */
  restart(plan) {
    this.#skip(0);
    this.timeline.cut();
    if (plan) this.timeline.follow(plan);
    this.say("");
  }

  /** Goes to where these steps lead, as if the user had played them. @param {Step[]} steps */
  playFromStart(steps) {
    if (this.board.isDragging) return;
    this.#skip(0);
    this.board.show(steps.flatMap((step) => this.timeline.game.play(step)), 0);
    this.#record(steps);
    if (!this.timeline.outlook() && this.timeline.rejoin()) this.say("");
  }

  /** @param {LiveMap} map */
  showMap(map) {
    this.#map = new StateMap(map, this);
    this.outline.root.before(this.#map.root);
    this.#map.refresh();
    return this.#map;
  }

  /**
   * A button that shows and hides the map, which is made only once it is wanted.
   * @param {() => Promise<LiveMap | string>} request It gives the map, or a sentence that says why there is none.
   */
  mapButton(request) {
    const button = element("button", { type: "button", textContent: "Map", ariaPressed: "false" });
    const notice = element("p", { className: "map-notice", role: "status" });
    button.onclick = async () => {
      if (this.#map) {
        this.#map.root.hidden = button.ariaPressed === "true";
      } else {
        this.outline.root.before(notice);
        notice.textContent = "Making the map…";
        const answer = await request().catch((/** @type {Error} */ error) => error.message);
        notice.textContent = typeof answer === "string" ? answer : "";
        if (typeof answer !== "string" && !this.#map) this.showMap(answer);
      }
      button.ariaPressed = `${this.#map?.root.hidden === false}`;
    };
    return button;
  }

  /** @param {string} text @param {number} at The count of steps after which it holds. */
  say(text, at = this.timeline.done) {
    this.#message = { at, text };
    this.#refresh();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#refresh();
  }

  /** @param {Step[]} steps The user has just played them on the game. */
  #record(steps) {
    const hasLeftPlan = this.timeline.record(steps) && !this.timeline.rejoin();
    this.#message.at = -1;
    this.refusal.textContent = "";
    if (hasLeftPlan && this.timeline.game.isDeadEnd()) this.#message = { at: this.timeline.done, text: DEAD_END };
    this.#refresh();
    if (hasLeftPlan || this.timeline.isPlanInDoubt) this.#onTakeOver();
  }

  #toggle() {
    if (this.#timer !== undefined) return this.pause();
    if (this.#isAtEnd()) this.#seek(0);
    const advance = () => {
      this.#timer = window.setTimeout(advance, this.#moveMilliseconds());
      this.#seek(this.timeline.endOfNextMove());
      if (this.#isAtEnd()) this.pause();
    };
    advance();
  }

  #moveMilliseconds() {
    return MOVE_MILLISECONDS / Number(this.speed.value);
  }

  #isAtEnd() {
    return this.timeline.done === this.timeline.steps.length;
  }

  #back() {
    if (this.board.isDragging) return;
    this.#skip(this.timeline.startOfLastAction());
    if (!this.timeline.outlook() && this.timeline.rejoin()) this.say("");
    if (this.timeline.isPlanInDoubt) this.#onTakeOver();
  }

  /** @param {number} count A number of steps from the start. */
  #skip(count) {
    this.pause();
    this.#seek(count);
  }

  /** @param {number} count A number of steps from the start. */
  #seek(count) {
    if (this.board.isDragging) return;
    this.refusal.textContent = "";
    const from = this.timeline.at;
    const phases = this.timeline.seek(count);
    const isOneMove = Math.abs(this.timeline.at - from) <= 1;
    const milliseconds = Math.min(200 + 100 * phases.length, 0.8 * this.#moveMilliseconds());
    this.board.show(phases, isOneMove ? milliseconds : 0);
    this.#refresh();
  }

  /** @param {KeyboardEvent} event @param {HTMLElement} root */
  #press(event, root) {
    // A focused control handles its own keys.
    const isForControl = event.target !== root && (event.key === " " || !(event.target instanceof HTMLButtonElement));
    if (event.ctrlKey || event.metaKey || event.altKey || isForControl || this.board.isDragging) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.#back(),
      ArrowRight: () => this.#skip(this.timeline.endOfNextMove()),
      p: () => this.#back(),
      n: () => this.#skip(this.timeline.endOfNextMove()),
      Home: () => this.#skip(0),
      End: () => this.#skip(this.timeline.steps.length),
      " ": () => this.#toggle(),
      s: () => this.#skip(this.timeline.endOfStage()),
      b: () => this.#choose(this.#nextMovable()),
      Escape: () => this.#choose(undefined),
    };
    const [chosen, direction] = [this.timeline.game.onlyChoice ?? this.#chosen, ARROWS.indexOf(event.key)];
    const nudge = chosen !== undefined && direction >= 0 && (() => this.board.nudge(4 * chosen + direction));
    const action = nudge || actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    if (nudge) this.pause();
    action();
  }

  #nextMovable() {
    const movable = [...this.timeline.game.names.keys()].filter((block) => this.board.waysOf(block).length > 0);
    return movable.find((block) => block > (this.#chosen ?? -1)) ?? movable.at(0);
  }

  /** @param {number | undefined} block */
  #choose(block) {
    this.#chosen = block;
    this.board.highlight("chosen", block === undefined ? [] : [block]);
    this.pause();
  }

  #showStage() {
    const current = this.timeline.currentStage();
    const lesson = current?.stage.lesson;
    const line = lesson ? `, finishing ${lesson.line}` : "";
    this.stage.textContent = current ? `Stage ${current.number} of ${current.total}${line}: ${current.stage.name}` : "";
    this.why.textContent = lesson?.why ?? "";
    this.key.hidden = !lesson;
    this.board.highlight("locked", current?.locked ?? []);
    this.board.highlight("placing", current?.stage.tiles ?? []);
    this.board.mark(lesson?.cells ?? []);
  }

  #refresh() {
    const { at, length, game, plan } = this.timeline;
    const outlook = this.timeline.outlook();
    Object.assign(this.slider, { max: `${length}`, value: `${at}`, disabled: length === 0 });
    const { previous, play, next, stage } = this.buttons;
    // Not `disabled`, which would drop the keyboard's focus.
    previous.ariaDisabled = `${at === 0}`;
    next.ariaDisabled = stage.ariaDisabled = `${this.#isAtEnd()}`;
    play.ariaDisabled = `${length === 0}`;
    play.textContent = this.#timer === undefined ? "Play" : "Pause";
    stage.hidden = !plan?.stages.length;

    const done = counted(this.timeline.costOf(this.timeline.done), game.metric);
    const ahead = outlook?.optimal ? `Fewest left: ${outlook.left}` : `${outlook?.left} to go`;
    // A push is counted only once it is made, so the one under way is still among those left.
    const isCounted = outlook?.isPartway && game.metric !== "pushes";
    const left = outlook && `${ahead}${isCounted ? ", after this move" : ""}.`;
    const message = this.#message.at === this.timeline.done ? this.#message.text : "";
    const won = `Solved in ${counted(this.timeline.movesToSolve, game.metric)}.`;
    this.status.textContent = game.isSolved() ? won : [`${done} played.`, left, message].join(" ").trim();
    this.#showStage();
    const withoutWords = outlook && plan?.words.length && !this.#isAtEnd() ? NO_MORE_WORDS : "";
    this.words.textContent = outlook?.words ? `${outlook.isPartway ? "Under way" : "Next"}: ${outlook.words}` : withoutWords;
    this.outline.refresh();
    this.#map?.refresh();
    this.onRefresh();
  }
}
