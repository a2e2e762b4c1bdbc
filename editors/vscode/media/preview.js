// Hosts the player in the preview. The build puts the player's scripts before this one.
/* global Player, element, acquireVsCodeApi */

/**
 * @typedef {{ level: Level, metric: Metric, methods: string[], html: string, style: string }} Drawn
 * @typedef {{ title: string, problem?: string, board?: Drawn }} Shown
 * @typedef {{ type: "plan", ticket: number, plan: Plan | null }
 *   | { type: "remark" | "failure", ticket: number, text: string }} Answer
 */

const editor = acquireVsCodeApi();
const boardStyle = new CSSStyleSheet();
document.adoptedStyleSheets = [boardStyle];
const heading = element("h2");
const problem = element("p", { className: "problem", role: "alert" });
const frame = element("div");
document.body.append(heading, problem, frame);

let lastTicket = 0;

/** A puzzle being played, with the server as its planner. */
class Sitting {
  /** The plan that is awaited, and the number of steps after which it begins. */
  #asked = { ticket: 0, at: 0 };
  hasFailed = false;

  /** @param {Drawn} drawn @param {string | undefined} method The one to keep, if it suits. */
  constructor(drawn, method) {
    this.key = JSON.stringify(drawn);
    boardStyle.replaceSync(drawn.style);
    const root = element("div", { className: "player", innerHTML: drawn.html });
    frame.replaceChildren(root);
    this.player = new Player(root, drawn.level, drawn.metric, () => this.replan());
    const options = drawn.methods.map((name) => new Option(name, name, false, name === method));
    this.method = element("select", { ariaLabel: "Method", onchange: () => this.replan() }, options);
    const again = element("button", { textContent: "Start again" });
    again.onclick = () => {
      this.player.restart(null);
      this.replan();
    };
    const insert = element("button", { textContent: "Insert as a solution", onclick: () => this.#insert() });
    insert.title = "Writes the moves played, and then the rest of the plan, into the file.";
    this.method.hidden = insert.hidden = drawn.methods.length === 0;
    this.player.controls.after(element("div", { className: "controls" }, [this.method, again, insert]));
    this.replan();
  }

  replan() {
    this.#asked = { ticket: ++lastTicket, at: this.player.timeline.done };
    this.hasFailed = false;
    if (this.method.hidden) return this.player.say("There is no target.");
    this.player.timeline.cut();
    this.player.pause();
    this.player.say("Planning…");
    const moves = { steps: this.player.timeline.played(), method: this.method.value };
    editor.postMessage({ type: "plan", ticket: lastTicket, moves });
  }

  /** @param {Answer} answer */
  hear(answer) {
    if (answer.ticket !== this.#asked.ticket) return;
    this.hasFailed = answer.type === "failure";
    if (answer.type === "plan" && answer.plan) this.player.follow(answer.plan);
    const withoutPlan = this.player.timeline.plan ? "" : "No way on was found.";
    this.player.say(answer.type === "plan" ? withoutPlan : answer.text, this.#asked.at);
  }

  #insert() {
    const { steps } = this.player.timeline;
    if (steps.length > 0) editor.postMessage({ type: "insert", moves: { steps } });
  }
}

/** @type {Sitting | undefined} */
let sitting;

/** While the text has an error, the last sound board stays. @param {Shown | null} shown */
function show(shown) {
  heading.textContent = shown?.title ?? "";
  problem.textContent = shown ? (shown.problem ?? "") : "There is no puzzle in this file yet.";
  frame.inert = !shown?.board;
  if (shown?.board && JSON.stringify(shown.board) === sitting?.key) {
    if (sitting.hasFailed) sitting.replan();
    return;
  }
  sitting?.player.pause();
  if (shown?.board) sitting = new Sitting(shown.board, sitting?.method.value);
}

addEventListener("message", (/** @type {MessageEvent<Answer | { type: "show", shown: Shown | null }>} */ { data }) =>
  data.type === "show" ? show(data.shown) : sitting?.hear(data),
);
editor.postMessage({ type: "ready" });
