// Hosts the player in the preview. The build puts the player's scripts before this one.
/* global Drawer, Player, element, reasonOf, acquireVsCodeApi */

/**
 * @typedef {{ title: string, puzzle?: number, problem?: string, board?: DrawnBoard }} Shown
 * @typedef {{ type: "plan", ticket: number, plan: Plan | null } | { type: "remark" | "failure", ticket: number, text: string }} Answer
 * @typedef {{ type: "reply", ticket: number, result?: unknown, refusal?: string }} Reply
 */

const editor = acquireVsCodeApi();
const boardStyle = new CSSStyleSheet();
document.adoptedStyleSheets = [boardStyle];
const heading = element("h2");
const problem = element("p", { className: "problem", role: "alert" });
const frame = element("div");
const notice = element("p", { className: "notice", role: "status" });
const drawer = new Drawer({
  draw: (gesture) => request({ type: "draw", gesture }),
  retrace: (type) => request({ type }),
  harder: () => request({ type: "harder" }),
  onSwitch: () => show(...lastShown),
});
document.body.append(element("header", {}, [heading, drawer.modes]), problem, frame, notice);

let lastTicket = 0;
/** An insertion is under way, so another click must not start a second. */
let isInserting = false;

/** Who waits for the reply with each ticket. @type {Map<number, (reply: Reply) => void>} */
const awaited = new Map();

/** @template Result @param {{ type: string, gesture?: Gesture | null }} message @returns {Promise<Result>} */
async function request(message) {
  editor.postMessage({ ...message, ticket: ++lastTicket });
  /** @type {Reply} */
  const { result, refusal } = await new Promise((resolve) => awaited.set(lastTicket, resolve));
  if (refusal !== undefined) throw new Error(refusal);
  return /** @type {Result} */ (result);
}

/** A puzzle being played, with the server as its planner. */
class Session {
  /** The plan that is awaited, and the number of steps after which it begins. */
  #asked = { ticket: 0, at: 0 };
  /** No plan has come since the last was asked for. */
  needsPlan = false;
  hasFailed = false;
  #wasTakenOver = false;

  /** @param {DrawnBoard} drawn @param {string | undefined} method The one to keep, if it suits. */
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
    const fromHere = element("button", { textContent: "Start from here", title: "Makes this position the board in the file." });
    fromHere.onclick = () => drawer.startFrom(this.player.timeline.played()).catch((error) => (notice.textContent = reasonOf(error)));
    const map = this.player.mapButton(() => request({ type: "map" }));
    this.player.controls.after(element("div", { className: "controls" }, [this.method, again, insert, fromHere, map]));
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

  /** @param {Answer} answer */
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
/** @type {[Shown | null, string | undefined]} */
let lastShown = [null, undefined];

/** @param {DrawnBoard} drawn */
function sessionFor(drawn) {
  const key = JSON.stringify(drawn);
  const found = sessions.get(key) ?? new Session(drawn, session?.method.value);
  sessions.delete(key);
  sessions.set(key, found);
  const unplayed = [...sessions].filter(([, each]) => !each.hasMoves);
  for (const [stale] of unplayed.slice(0, -MAX_UNPLAYED_SESSIONS)) sessions.delete(stale);
  return found;
}

/** @param {Shown | null} shown @param {string | undefined} file */
const place = (shown, file) => `${shown?.puzzle} ${file}`;

/**
 * While a puzzle has an error, its own last valid board stays.
 * @param {Shown | null} shown @param {string | undefined} file
 */
function show(shown, file) {
  heading.textContent = shown?.title ?? "";
  problem.textContent = shown ? (shown.problem ?? "") : "There is no puzzle in this file yet.";
  frame.inert = !shown?.board;
  const puzzle = JSON.stringify([file, shown?.puzzle, shown?.title]);
  const board = shown?.board;
  if (board) boardStyle.replaceSync(board.style);
  if (place(shown, file) !== place(...lastShown)) drawer.reset();
  const kept = board || puzzle !== owner ? undefined : frame.firstChild;
  [owner, lastShown] = [puzzle, [shown, file]];
  const next = board && !drawer.isOn ? sessionFor(board) : undefined;
  if (next !== session) session?.player.pause();
  const root = kept ?? next?.root ?? (board && drawer.root);
  const isNew = root !== frame.firstChild;
  if (isNew) {
    notice.textContent = "";
    frame.replaceChildren(...(root ? [root] : []));
  }
  session = next ?? session;
  if (next?.needsPlan && (isNew || next.hasFailed)) next.replan();
  if (board && drawer.isOn) showDrawing(board);
}

/** @param {DrawnBoard} board */
function showDrawing(board) {
  const asked = lastShown;
  // Most counts come at once, and should not blink.
  const timer = setTimeout(() => asked === lastShown && drawer.showStanding(null), 150);
  /** @param {Standing | null} standing */
  const showStanding = (standing) => {
    clearTimeout(timer);
    if (asked === lastShown) drawer.showStanding(standing);
  };
  drawer.show(board, heading.textContent);
  request({ type: "standing" }).then(showStanding, (error) => showStanding({ headline: reasonOf(error), isStale: false }));
}

/** @param {MessageEvent<Answer | Reply | { type: "show", shown: Shown | null, file?: string } | { type: "notice", text: string }>} event */
function receive({ data }) {
  if (data.type === "show") return show(data.shown, data.file);
  if (data.type === "reply") {
    awaited.get(data.ticket)?.(data);
    return void awaited.delete(data.ticket);
  }
  if (data.type !== "notice") return session?.receive(data);
  isInserting = false;
  notice.textContent = data.text;
}

addEventListener("message", receive);
editor.postMessage({ type: "ready" });
