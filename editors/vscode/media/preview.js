// Hosts the player in the preview. The build puts the player's scripts before this one.
/* global Player, element, acquireVsCodeApi */

/**
 * @typedef {{ model: string, metric: Metric, methods: string[], html: string, style: string }} Drawn
 * @typedef {{ title: string, puzzle?: number, problem?: string, board?: Drawn }} Shown
 * @typedef {{ type: "plan", ticket: number, plan: Plan | null }
 *   | { type: "map", ticket: number, map: LiveMap | string }
 *   | { type: "remark" | "failure", ticket: number, text: string }} Answer
 */

const editor = acquireVsCodeApi();
const boardStyle = new CSSStyleSheet();
document.adoptedStyleSheets = [boardStyle];
const heading = element("h2");
const problem = element("p", { className: "problem", role: "alert" });
const frame = element("div");
const notice = element("p", { className: "notice", role: "status" });
document.body.append(heading, problem, frame, notice);

let lastTicket = 0;
/** An insertion is under way, so another click must not start a second. */
let isInserting = false;

/** Who waits for the map with each ticket. @type {Map<number, (map: LiveMap | string) => void>} */
const awaitedMaps = new Map();

/** @returns {Promise<LiveMap | string>} */
function requestMap() {
  editor.postMessage({ type: "map", ticket: ++lastTicket });
  return new Promise((resolve) => awaitedMaps.set(lastTicket, resolve));
}

/** A puzzle being played, with the server as its planner. */
class Session {
  /** The plan that is awaited, and the number of steps after which it begins. */
  #asked = { ticket: 0, at: 0 };
  /** No plan has come since the last was asked for. */
  needsPlan = false;
  hasFailed = false;
  #wasTakenOver = false;

  /** @param {Drawn} drawn @param {string | undefined} method The one to keep, if it suits. */
  constructor(drawn, method) {
    this.root = element("div", { className: "player", innerHTML: drawn.html });
    this.player = new Player(this.root, drawn.model, drawn.metric, () => {
      this.#wasTakenOver = true;
      this.replan();
    });
    const options = drawn.methods.map((name) => new Option(name, name, false, name === method));
    this.method = element("select", { ariaLabel: "Method", onchange: () => this.replan() }, options);
    const again = element("button", { textContent: "Start again" });
    again.onclick = () => {
      this.player.restart(null);
      this.replan();
    };
    const insert = element("button", { textContent: "Insert as a solution" });
    insert.onclick = (click) => click.detail < 2 && this.#insert();
    insert.title = "Writes the moves played, and then the rest of the plan, into the file.";
    this.method.hidden = insert.hidden = drawn.methods.length === 0;
    this.player.controls.after(element("div", { className: "controls" }, [this.method, again, insert, this.player.mapButton(requestMap)]));
    this.needsPlan = true;
  }

  /** The user's own moves count even if they are rewound. */
  get hasMoves() {
    return this.#wasTakenOver || this.player.timeline.done > 0;
  }

  replan() {
    this.#asked = { ticket: ++lastTicket, at: this.player.timeline.done };
    this.hasFailed = false;
    this.needsPlan = !this.method.hidden;
    if (this.method.hidden) return this.player.say("There is no target.");
    this.player.timeline.cut();
    this.player.pause();
    this.player.say("Planning…");
    const moves = { steps: this.player.timeline.played(), method: this.method.value };
    editor.postMessage({ type: "plan", ticket: lastTicket, moves });
  }

  /** @param {Exclude<Answer, { type: "map" }>} answer */
  receive(answer) {
    if (answer.ticket !== this.#asked.ticket) return;
    this.needsPlan = this.hasFailed = answer.type === "failure";
    if (answer.type === "plan" && answer.plan) this.player.follow(answer.plan);
    const withoutPlan = this.player.timeline.plan ? "" : "No solution was found from here.";
    this.player.say(answer.type === "plan" ? withoutPlan : answer.text, this.#asked.at);
  }

  #insert() {
    if (isInserting) return;
    isInserting = true;
    notice.textContent = "";
    editor.postMessage({ type: "insert", moves: { steps: this.player.timeline.steps } });
  }
}

/** Typing shows a new board at every key, so only so many are kept in which nothing was played. */
const MAX_UNPLAYED_SESSIONS = 20;
/** The puzzles that were shown, the latest last, so that each keeps its moves. @type {Map<string, Session>} */
const sessions = new Map();
/** @type {Session | undefined} */
let session;
/** The puzzle that the current session belongs to. */
let owner = "";

/** @param {Drawn} drawn */
function sessionFor(drawn) {
  const key = JSON.stringify(drawn);
  const found = sessions.get(key) ?? new Session(drawn, session?.method.value);
  sessions.delete(key);
  sessions.set(key, found);
  const unplayed = [...sessions].filter(([, each]) => !each.hasMoves);
  for (const [stale] of unplayed.slice(0, -MAX_UNPLAYED_SESSIONS)) sessions.delete(stale);
  return found;
}

/**
 * While a puzzle has an error, its own last valid board stays.
 * @param {Shown | null} shown @param {string | undefined} file
 */
function show(shown, file) {
  heading.textContent = shown?.title ?? "";
  problem.textContent = shown ? (shown.problem ?? "") : "There is no puzzle in this file yet.";
  frame.inert = !shown?.board;
  const puzzle = JSON.stringify([file, shown?.puzzle, shown?.title]);
  const kept = puzzle === owner ? session : undefined;
  const next = shown?.board ? sessionFor(shown.board) : kept;
  if (next !== session || frame.inert) session?.player.pause();
  if (next !== session) {
    notice.textContent = "";
    frame.replaceChildren(...(next ? [next.root] : []));
  }
  const isNew = next !== session;
  [session, owner] = [next, puzzle];
  if (shown?.board && session) {
    boardStyle.replaceSync(shown.board.style);
    if (session.needsPlan && (isNew || session.hasFailed)) session.replan();
  }
}

/** @param {MessageEvent<Answer | { type: "show", shown: Shown | null, file?: string } | { type: "notice", text: string }>} event */
function receive({ data }) {
  if (data.type === "show") return show(data.shown, data.file);
  if (data.type === "map") {
    awaitedMaps.get(data.ticket)?.(data.map);
    return void awaitedMaps.delete(data.ticket);
  }
  if (data.type !== "notice") return session?.receive(data);
  isInserting = false;
  notice.textContent = data.text;
}

addEventListener("message", receive);
editor.postMessage({ type: "ready" });
