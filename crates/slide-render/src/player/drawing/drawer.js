// Draws a puzzle. It holds no puzzle of its own: the host edits the text for each gesture, and shows the result.
/* global BlockInspector, PuzzleInspector, Surface, TOOLS, blockAt, element, fill, labelled, svgElement */
/* exported Drawer, reasonOf */

/**
 * @typedef {{ model: string, metric: Metric, methods: string[], task: string, sketch: Sketch, html: string, style: string }} DrawnBoard
 * @typedef {{ headline: string | null, isStale: boolean }} Standing
 * @typedef {{ title: string, gesture: Gesture }} Suggestion
 * @typedef {object} DrawingHost A promise is rejected with a sentence for the user.
 * @property {(gesture: Gesture | null) => Promise<void>} draw It settles once the new board is shown. With no gesture, it brings
 *   the claims and solutions up to date.
 * @property {(kind: "undo" | "redo") => Promise<void>} retrace
 * @property {() => Promise<Suggestion[]>} harder
 * @property {() => void} onSwitch It is called when the user goes from playing to drawing, or back.
 */

const REFUSAL_MILLISECONDS = 4000;
const DRAWING_KEYS = "Keys: 1 to 0 choose a tool. On the board, the arrows move a cursor, Enter clicks, and Space starts and ends a drag. E plays.";

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

class Drawer {
  isOn = false;
  /** @type {DrawingHost} */
  #host;
  /** @type {DrawnBoard | undefined} */
  #board;
  #tool = TOOLS[0];
  /** @type {SketchedBlock | undefined} */
  #selected;
  /** Gestures wait their turn, since each is read on the board that the last has left. */
  #queue = Promise.resolve();

  #surface = new Surface({ read: (stroke) => this.#read(stroke, this.#tool), ended: (stroke) => this.#finish(stroke, this.#tool) });
  #block = new BlockInspector((kind, fields) => this.#changeSelected(kind, fields));
  #puzzle = new PuzzleInspector((gesture) => this.#make(() => gesture));
  #toolButtons = TOOLS.map((tool) => this.#toolButton(tool));
  #modeButtons = ["Play", "Draw"].map((textContent, mode) => {
    const title = `${textContent} the puzzle (E)`;
    return element("button", { type: "button", role: "tab", textContent, title, onclick: () => this.switchTo(mode === 1) });
  });
  #user = element("select");
  #userLabel = labelled("For", this.#user);
  #help = element("span");
  #refusal = element("p", { className: "refusal", role: "alert" });
  /** @type {number | undefined} */
  #refusalTimer;
  #targets = element("div", { className: "targets" });
  #task = element("p", { className: "help" });
  #headline = element("p", { className: "headline", role: "status" });
  #update = this.#button("Update the claims", () => this.#make(() => null));
  #suggestions = element("div", { className: "suggestions", role: "status" });

  /** The host places these two, and shows the second in place of the player while `isOn`. */
  modes = element("div", { className: "modes", role: "tablist", ariaLabel: "Mode" }, this.#modeButtons);
  root = element("div", { className: "drawer" });

  /** @param {DrawingHost} host */
  constructor(host) {
    this.#host = host;
    this.#update.title = "Brings the counts after “expect”, and the solutions, up to date with the board";
    const edges = ["top", "bottom", "left", "right"].map((edge) => this.#rim(edge));
    const retracing = /** @type {const} */ (["undo", "redo"]).map((kind) => this.#button(kind === "undo" ? "Undo" : "Redo", () => this.#retrace(kind)));
    this.root.append(
      element("div", { className: "palette", role: "toolbar", ariaLabel: "Tools" }, this.#toolButtons),
      element("div", { className: "advice" }, [this.#help, this.#userLabel]),
      element("div", { className: "easel" }, [element("div", { className: "frame" }, [this.#surface.root, ...edges]), this.#targets, this.#refusal]),
      this.#headline,
      element("div", { className: "row" }, [...retracing, this.#button("Make it harder", () => this.#suggest()), this.#update]),
      this.#suggestions,
      element("div", { className: "forms" }, [this.#block.root, this.#puzzle.root]),
      this.#task,
      element("p", { className: "help keys", textContent: DRAWING_KEYS }),
    );
    this.#refusal.onclick = () => (this.#refusal.textContent = "");
    this.root.onkeydown = (event) => this.#press(event);
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.closest("input:not([type=range], [type=checkbox]), textarea, select, [contenteditable], dialog");
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
      if (event.key.toLowerCase() !== "e" || !isPlain || isTyping || this.modes.offsetParent === null) return;
      this.switchTo(!this.isOn);
      /** @type {HTMLElement | null} */ (document.querySelector(".surface, .player"))?.focus({ preventScroll: true });
    });
    this.#choose(this.#tool);
    this.#showMode();
    this.showStanding(null);
  }

  /** @param {boolean} isOn */
  switchTo(isOn) {
    this.isOn = isOn;
    this.#showMode();
    this.#host.onSwitch();
  }

  /** Forgets the board, the tool and the selection. Call it before showing another puzzle. */
  reset() {
    this.#select(undefined);
    this.#board = undefined;
    this.#choose(TOOLS[0]);
  }

  /** @param {DrawnBoard} board @param {string} name */
  show(board, name) {
    this.#puzzle.name.value = name;
    const old = this.#board;
    if (JSON.stringify(old) === JSON.stringify(board)) return;
    this.#board = board;
    const { sketch } = board;
    const pictures = element("div", { innerHTML: board.html });
    this.#surface.show(/** @type {Element} */ (pictures.querySelector(".board")), sketch);
    this.#targets.replaceChildren(...pictures.querySelectorAll("figure"));
    this.#task.textContent = [board.task, ...[...pictures.querySelectorAll(".legend")].map((it) => it.textContent)].join(" ");
    this.#suggestions.replaceChildren();
    this.#refusal.textContent = "";
    this.#puzzle.show(sketch, board.metric);
    const users = new Map(sketch.blocks.map(({ name, colour }) => [colour ?? name, colour ? `${colour} blocks` : name]));
    fill(this.#user, [["", "all blocks"], ...users], users.has(this.#user.value) ? this.#user.value : "");
    // The selection follows a block that has been made, moved or turned.
    const known = new Set(old?.sketch.blocks.map(({ name, cells }) => `${name} ${cells}`));
    const changed = sketch.blocks.filter(({ name, cells }) => !known.has(`${name} ${cells}`));
    const namesakes = sketch.blocks.filter(({ name }) => name === this.#selected?.name);
    const same = namesakes.find(({ cells }) => namesakes.length === 1 || `${cells}` === `${this.#selected?.cells}`);
    this.#select(old && changed.length === 1 ? changed[0] : same);
  }

  /** @param {Standing | null} standing Null while the search goes on. */
  showStanding(standing) {
    const headline = standing?.headline ?? "searching…";
    this.#headline.textContent = headline[0].toUpperCase() + headline.slice(1);
    this.#update.hidden = !standing?.isStale;
  }

  /** Makes the position after these steps the board. @param {Step[]} steps */
  async startFrom(steps) {
    if (steps.length === 0) throw new Error("Play some moves first. The position that they reach then becomes the start.");
    await this.#host.draw({ kind: "startFrom", steps });
  }

  #showMode() {
    this.#modeButtons.forEach((button, mode) => (button.ariaSelected = `${this.isOn === (mode === 1)}`));
  }

  /** @param {string} textContent @param {() => unknown} onclick */
  #button(textContent, onclick) {
    return element("button", { type: "button", textContent, onclick });
  }

  /** @param {Tool} tool */
  #toolButton(tool) {
    const icon = svgElement("svg", { viewBox: "0 0 20 20" });
    icon.append(svgElement("path", { d: tool.icon }));
    return element("button", { type: "button", title: `${tool.name} (${tool.key})`, onclick: () => this.#choose(tool) }, [icon, new Text(tool.name)]);
  }

  /** @param {string} edge */
  #rim(edge) {
    const line = ["top", "bottom"].includes(edge) ? "row" : "column";
    const buttons = [true, false].map((grows) => {
      const button = this.#button(grows ? "+" : "−", () => this.#make(() => ({ kind: "resize", edge, grows })));
      button.title = button.ariaLabel = grows ? `Add a ${line} at the ${edge}` : `Remove the ${edge} ${line}`;
      return button;
    });
    return element("div", { className: `rim ${edge}` }, buttons);
  }

  /** @param {Tool} tool */
  #choose(tool) {
    this.#tool = tool;
    this.#toolButtons.forEach((button, index) => (button.ariaPressed = `${TOOLS[index] === tool}`));
    this.#help.textContent = tool.help;
    this.#userLabel.hidden = !tool.hasUser;
    this.#refusal.textContent = "";
  }

  /** @param {SketchedBlock | undefined} block */
  #select(block) {
    // A form that is disabled would drop the keyboard's focus.
    if (!block && this.#block.root.matches(":focus-within")) this.#surface.root.focus({ preventScroll: true });
    this.#selected = block;
    this.#surface.select(block);
    if (this.#board) this.#block.show(this.#board.sketch, block);
  }

  /** @param {Stroke} stroke @param {Tool} tool @returns {Intent} */
  #read(stroke, tool) {
    if (!this.#board) return {};
    const { sketch } = this.#board;
    const user = sketch.blocks.find(({ name, colour }) => (colour ?? name) === this.#user.value)?.cells[0];
    return tool.read(stroke, { sketch, selected: this.#selected, user });
  }

  /** @param {Stroke} stroke @param {Tool} tool */
  #finish(stroke, tool) {
    this.#make(() => {
      const { gesture, selects, refusal } = this.#read(stroke, tool);
      if (refusal) throw new Error(refusal);
      if (this.#board && (selects || !gesture)) this.#select(selects && blockAt(this.#board.sketch, selects));
      return gesture;
    });
  }

  /** @param {string} kind @param {object} fields */
  #changeSelected(kind, fields = {}) {
    this.#make(() => {
      const at = this.#selected?.cells[0];
      return at && (kind === "erase" ? { kind, cells: [at] } : { kind, at, ...fields });
    });
  }

  /** @param {() => Gesture | null | undefined} gestureOf It is called in its turn, and gives `undefined` if nothing is to be done. */
  #make(gestureOf) {
    this.#enqueue(async () => {
      const gesture = gestureOf();
      if (gesture !== undefined) await this.#host.draw(gesture);
    });
  }

  /** @param {"undo" | "redo"} kind */
  #retrace(kind) {
    this.#enqueue(() => this.#host.retrace(kind));
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    this.#refusal.textContent = "";
    this.#queue = this.#queue.then(work).catch((error) => {
      this.#refusal.textContent = reasonOf(error);
      clearTimeout(this.#refusalTimer);
      this.#refusalTimer = window.setTimeout(() => (this.#refusal.textContent = ""), REFUSAL_MILLISECONDS);
      // The forms must not go on showing what was refused.
      this.#select(this.#selected);
      if (this.#board) this.#puzzle.show(this.#board.sketch, this.#board.metric);
    });
  }

  async #suggest() {
    await this.#queue;
    const note = element("p", { textContent: "Trying every single change…" });
    this.#suggestions.replaceChildren(note);
    const found = await this.#host.harder().catch(reasonOf);
    // Another board or another request has taken the note away.
    if (!note.parentNode) return;
    note.textContent = typeof found === "string" ? found : "The changes that add most moves:";
    const board = this.#board;
    const offer = (/** @type {Suggestion} */ { title, gesture }) => this.#button(title, () => this.#make(() => (board === this.#board ? gesture : undefined)));
    this.#suggestions.append(...(typeof found === "string" ? [] : found.map(offer)));
    this.#suggestions.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = event.key.toLowerCase();
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = event.ctrlKey || event.metaKey
      ? { z: () => this.#retrace(event.shiftKey ? "redo" : "undo"), y: () => this.#retrace("redo") }
      : {
          ...Object.fromEntries(TOOLS.map((tool) => [tool.key, () => this.#choose(tool)])),
          r: () => this.#changeSelected("turn"),
          c: () => this.#changeSelected("copy"),
          delete: () => this.#changeSelected("erase"),
          backspace: () => this.#changeSelected("erase"),
        };
    const isForList = event.target instanceof HTMLSelectElement && !event.ctrlKey && !event.metaKey;
    if (!actions[key] || event.altKey || isForList || event.target === this.#puzzle.name) return;
    event.preventDefault();
    // An editor round the page would act on the key too.
    event.stopPropagation();
    actions[key]();
  }
}
