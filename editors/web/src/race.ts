// Races the methods for numbered tiles on the same random boards.
import { accepted, part } from "./page.js";
import type { Shuffled } from "./protocol.js";
import { Searcher } from "./workers.js";

const METHODS = ["layers", "fringe", "quick", "optimal"];
const COLUMNS = ["method", "solved", "average", "fewest", "most", "× quick", "time"];
const BOARDS = 5;
/** On more cells, a proof is out of reach. */
const MAX_CELLS_FOR_OPTIMAL = 16;

/** How a method did on one board. */
interface Run {
  length: number | null;
  seconds: number;
}

const racing = new Searcher();
/** The latest race of each size. */
const tables = new Map<string, HTMLTableElement>();

const sum = (numbers: number[]) => numbers.reduce((total, it) => total + it, 0);

function figures(runs: Run[], quick: Run[]): string[] {
  const lengths = runs.flatMap(({ length }) => length ?? []);
  const [solved, time] = [`${lengths.length} of ${runs.length}`, `${((1000 * sum(runs.map((it) => it.seconds))) / runs.length).toFixed(1)} ms`];
  if (lengths.length === 0) return runs.length === 0 ? ["…"] : [solved, "", "", "", "", time];
  // The ratio is over the boards that both have solved.
  const pairs = runs.map(({ length }, board) => [length ?? 0, quick.at(board)?.length ?? 0]).filter((pair) => pair.every(Boolean));
  const ratio = pairs.length > 0 ? (sum(pairs.map(([own]) => own)) / sum(pairs.map(([, other]) => other))).toFixed(2) : "";
  return [solved, (sum(lengths) / lengths.length).toFixed(1), `${Math.min(...lengths)}`, `${Math.max(...lengths)}`, ratio, time];
}

function newTable(size: string): HTMLTableElement {
  const table = element("table");
  table.createCaption().textContent = `Moves on the same ${BOARDS} random ${size} boards`;
  table.createTHead().append(element("tr", {}, COLUMNS.map((textContent) => element("th", { textContent }))));
  tables.get(size)?.remove();
  tables.set(size, table);
  part("races", HTMLElement).prepend(table);
  return table;
}

export function stopRace(): void {
  racing.cancel();
  part("stop-race", HTMLElement).hidden = true;
}

export async function race(first: Shuffled): Promise<void> {
  const [signal, table] = [racing.cancel(), newTable(`${first.rows}×${first.columns}`)];
  const entrants = METHODS.filter((method) => method !== "optimal" || first.rows * first.columns <= MAX_CELLS_FOR_OPTIMAL);
  const [body, runs] = [table.createTBody(), Object.fromEntries(entrants.map((method) => [method, [] as Run[]]))];
  const row = (method: string) => {
    const cells = (method in runs ? figures(runs[method], runs.quick) : ["too large"]).map((textContent) => element("td", { textContent }));
    return element("tr", {}, [element("th", { textContent: method, scope: "row" }), ...cells]);
  };
  part("stop-race", HTMLElement).hidden = false;
  body.replaceChildren(...METHODS.map(row));
  table.scrollIntoView({ block: "nearest" });
  for (const method of entrants) {
    for (let tried = 1; tried <= BOARDS; tried++) {
      const board = { ...first, seed: first.seed + tried };
      runs[method].push(accepted((await racing.worker.ask("", { kind: "race", board, method }, signal)).result));
      body.replaceChildren(...METHODS.map(row));
    }
  }
  stopRace();
}
