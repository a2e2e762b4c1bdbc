// Numbered tiles: shuffling a board, and racing the methods on the same random boards.
import { untouched } from "./documents.js";
import { accepted, onClick, part, start } from "./page.js";
import type { Shuffled } from "./protocol.js";
import type { Tab } from "./tab.js";
import { askAtOnce, Searcher } from "./workers.js";

const METHODS = ["layers", "fringe", "quick", "optimal"];
const BOARDS = 5;
/** On more cells, a proof is out of reach. */
const MAX_CELLS_FOR_OPTIMAL = 16;

const racing = new Searcher();

async function race(first: Shuffled): Promise<void> {
  const [table, stop, signal] = [part("race", HTMLTableElement), part("stop-race", HTMLElement), racing.cancel()];
  table.hidden = stop.hidden = false;
  table.createCaption().textContent = `The same ${BOARDS} random ${first.rows}×${first.columns} boards`;
  const rows = METHODS.map((method) => element("tr", {}, [element("th", { textContent: method, scope: "row" })]));
  table.tBodies[0].replaceChildren(...rows);
  for (const [index, method] of METHODS.entries()) {
    const cells = [0, 1, 2].map(() => rows[index].insertCell());
    if (method === "optimal" && first.rows * first.columns > MAX_CELLS_FOR_OPTIMAL) {
      cells[0].textContent = "too large";
      continue;
    }
    let [solved, moves, seconds] = [0, 0, 0];
    cells[0].textContent = "…";
    for (let tried = 1; tried <= BOARDS; tried++) {
      const board = { ...first, seed: first.seed + tried };
      const result = accepted((await racing.worker.ask("", { kind: "race", board, method }, signal)).result);
      [solved, moves, seconds] = [solved + Number(result.length !== null), moves + (result.length ?? 0), seconds + result.seconds];
      cells[0].textContent = `${solved} of ${tried}`;
      cells[1].textContent = solved > 0 ? (moves / solved).toFixed(1) : "";
      cells[2].textContent = `${((1000 * seconds) / tried).toFixed(1)} ms`;
    }
  }
  stop.hidden = true;
}

export function setUpTiles(tab: Tab): void {
  const form = part("size", HTMLFormElement);
  const shuffle = async (board: Shuffled) => {
    tab.open(untouched(accepted(await askAtOnce("", { kind: "shuffle", ...board })).text));
    part("title", HTMLElement).scrollIntoView({ block: "nearest" });
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const [rows, columns] = ["rows", "columns"].map((name) => Number(new FormData(form).get(name)));
    const board = { rows, columns, seed: Math.floor(Math.random() * 1e9) };
    start(event.submitter?.getAttribute("value") === "race" ? race(board) : shuffle(board));
  };
  onClick("stop-race", () => {
    racing.cancel();
    part("stop-race", HTMLElement).hidden = true;
  });
}
