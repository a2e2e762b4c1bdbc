// One puzzle in play, with the solver behind the player.
import { start } from "./page.js";
import type { Played, Source } from "./protocol.js";
import { aboutMethod } from "./tiles.js";
import { Searcher } from "./workers.js";

/** The fewest moves left are counted only once the position has stood this long. */
const COUNT_DELAY_MILLISECONDS = 150;

const HOW_TO_DRAG = "Drag the blocks. On a keyboard, B picks a block, and the arrow keys move it.";
const HOW_TO_SWIPE = "Swipe, or use the arrow keys.";

const [planning, hinting, counting, mapping] = [new Searcher(), new Searcher(), new Searcher(), new Searcher()];

/** The steps that have been played, and the puzzle that they belong to. */
export interface GameInProgress {
  model: string;
  steps: Step[];
  stagesBefore: number;
}

export interface SessionOptions {
  /** A challenge is played with no plan, so that nothing but a hint gives the solution away. */
  isChallenge: boolean;
  /** The method to plan with, if it suits the puzzle. */
  method: string | undefined;
  /** The game to go on with, if it is of this puzzle. */
  resumed: GameInProgress | undefined;
  insert: (source: Source, played: Played) => Promise<void>;
  update: () => Promise<void>;
  startFrom: (steps: Step[]) => Promise<void>;
}

export class Session {
  readonly root: HTMLElement;
  readonly #player: Player;
  readonly #method: HTMLSelectElement;
  readonly #hint = element("p", { className: "hint", role: "status" });
  readonly #about = element("p", { className: "help about for-author" });
  readonly #stop = element("button", { textContent: "Stop planning", hidden: true });
  /** The steps of the position that the hint and the count are about. */
  #position = "none";
  #countTimer: number | undefined;
  /** The stages that were finished before a reload, until the first plan has come. */
  #stagesBefore: number | undefined;

  constructor(
    readonly board: DrawnBoard,
    public source: Source,
    private readonly options: SessionOptions,
  ) {
    this.root = element("div", { className: "player", innerHTML: board.html, role: "group", ariaLabel: "Player" });
    this.#player = new Player(this.root, board.model, board.metric, () => {
      start(this.#plan());
    });
    const button = (textContent: string, react: () => Promise<void>) => {
      const onclick = () => {
        start(react());
      };
      return element("button", { textContent, onclick });
    };
    const methods = board.methods.map((name) => new Option(name, name, false, name === options.method));
    this.#method = element("select", { ariaLabel: "Method", className: "for-author" }, methods);
    this.#method.onchange = () => {
      start(this.#plan());
    };
    this.#stop.onclick = () => {
      planning.cancel();
      this.#stop.hidden = true;
      this.#player.say("Planning was stopped.");
    };
    const again = button("Start again", () => {
      this.#player.restart(null);
      return this.#plan();
    });
    const insert = button("Insert as a solution", () => options.insert(this.source, this.#played(this.#player.timeline.steps)));
    const fromHere = button("Start from here", () => options.startFrom(this.#player.timeline.played()));
    const map = this.#player.mapButton(async () => (await mapping.ask(this.source.text, { kind: "map", puzzle: this.source.puzzle })) ?? "");
    const update = Object.assign(button("Update the claims", options.update), { className: "update" });
    const hint = button("Hint", () => this.#showHint());
    hint.hidden = insert.hidden = this.#method.hidden = board.methods.length === 0;
    const { controls, slider, buttons, speed } = this.#player;
    for (const control of [slider, buttons.play, buttons.next, speed]) control.classList.add("for-author");
    controls.prepend(hint);
    controls.append(again);
    controls.after(element("div", { className: "controls for-author" }, [this.#method, map, fromHere, insert, update, this.#stop]));
    this.#player.stage.after(this.#player.words);
    this.#player.key.after(...this.root.querySelectorAll(".legend"), this.#about);
    this.root.prepend(element("p", { className: "task", textContent: board.task }));
    this.#player.status.after(this.#hint);
    buttons.previous.textContent = "Undo";
    if (options.isChallenge) this.#player.help.textContent = this.#player.timeline.game.onlyChoice === undefined ? HOW_TO_DRAG : HOW_TO_SWIPE;
    this.#player.onRefresh = () => {
      this.#followPosition();
    };
    this.#followPosition();
    const resumed = options.resumed?.model === board.model ? options.resumed : undefined;
    this.#stagesBefore = resumed?.stagesBefore;
    if (resumed?.steps.length) this.#player.playFromStart(resumed.steps);
    else start(this.#plan());
  }

  get game(): GameInProgress {
    const { timeline } = this.#player;
    return { model: this.board.model, steps: timeline.played(), stagesBefore: (timeline.currentStage()?.number ?? 1) - 1 };
  }

  pause(): void {
    this.#player.pause();
  }

  /** The method, if the user has chosen other than the default. */
  get chosenMethod(): string | undefined {
    return this.#method.selectedIndex > 0 ? this.#method.value : undefined;
  }

  close(): void {
    this.#player.onRefresh = () => undefined;
    this.#player.pause();
    clearTimeout(this.#countTimer);
    for (const searcher of [planning, hinting, counting, mapping]) searcher.cancel();
  }

  #played(steps = this.#player.timeline.played()): Played {
    return { puzzle: this.source.puzzle, steps, method: this.#method.value };
  }

  async #plan(): Promise<void> {
    if (this.options.isChallenge || this.board.methods.length === 0) return;
    const [player, at] = [this.#player, this.#player.timeline.done];
    this.#about.textContent = aboutMethod(this.#method.value);
    player.timeline.cut();
    player.pause();
    const plan = await planning.ask(this.source.text, { kind: "plan", ...this.#played() }, () => {
      this.#stop.hidden = false;
      player.say("Planning…", at);
    });
    this.#stop.hidden = true;
    this.root.classList.toggle("has-stages", Boolean(plan?.stages.length));
    if (plan) player.follow({ ...plan, stagesBefore: this.#stagesBefore });
    this.#stagesBefore = undefined;
    player.say("", at);
    this.#countSoon();
  }

  #followPosition(): void {
    const position = this.#player.timeline.played().join();
    if (position === this.#position) return;
    this.#position = position;
    this.#hint.textContent = "";
    this.#player.board.highlight("hinted", []);
    hinting.cancel();
    this.#countSoon();
  }

  /** An optimal plan gives the count by itself. Anywhere else it takes a search. */
  #countSoon(): void {
    counting.cancel();
    clearTimeout(this.#countTimer);
    const count = async () => {
      const { timeline } = this.#player;
      if (this.board.methods.length === 0 || timeline.outlook()?.optimal) return;
      const plannedMoves = timeline.outlook()?.left;
      const sentence = await counting.ask(this.source.text, { kind: "fewestLeft", ...this.#played(), plannedMoves });
      if (sentence !== null && !timeline.outlook()?.optimal) this.#player.say(sentence);
    };
    this.#countTimer = window.setTimeout(() => {
      start(count());
    }, COUNT_DELAY_MILLISECONDS);
  }

  async #showHint(): Promise<void> {
    const { timeline } = this.#player;
    if (timeline.game.isSolved()) return;
    const search = async () => {
      const plan = await hinting.ask(this.source.text, { kind: "plan", ...this.#played() }, () => {
        this.#hint.textContent = "Looking for a hint…";
      });
      return plan?.words[0] ? { words: plan.words[0], step: plan.moves[0][0] } : undefined;
    };
    const outlook = timeline.outlook();
    const next = outlook?.words && !outlook.isPartway ? { words: outlook.words, step: timeline.steps[timeline.done] } : await search();
    this.#hint.textContent = next ? `Hint: ${next.words}` : "No solution was found from here.";
    this.#player.board.highlight("hinted", next ? [blockOf(next.step)] : []);
  }
}
