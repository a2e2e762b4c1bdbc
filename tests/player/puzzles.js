// Random puzzles that use every rule. Some have errors, which `slidec export` leaves out.
import { unsafeUniformIntDistribution, xoroshiro128plus } from "pure-rand";

const EDGES = ["top", "bottom", "left", "right"];

export class Dice {
  constructor(seed) {
    this.generator = xoroshiro128plus(seed);
  }

  below(limit) {
    return unsafeUniformIntDistribution(0, limit - 1, this.generator);
  }

  pick(items) {
    return items[this.below(items.length)];
  }
}

const drawn = (grid) => `{ ${grid.map((row) => row.join(" ")).join(" / ")} }`;

function tilePuzzle(dice) {
  const cells = [..."aabbc."].map((name) => [dice.below(1000), name]).sort(([a], [b]) => a - b);
  const names = cells.map(([, name]) => name);
  const board = drawn([names.slice(0, 3), names.slice(3)]);
  return [`board ${board}`, "tiles a b", "moves multi", "target { a a ? / b ? _ }"];
}

function blockPuzzle(dice) {
  const [rows, columns] = [2 + dice.below(3), 3 + dice.below(2)];
  const anyGrid = (cells) => Array.from({ length: rows }, () => Array.from({ length: columns }, () => dice.pick(cells)));
  const grid = anyGrid([..."AB..cd...#-"]);
  const names = [...new Set(grid.flat())].filter((cell) => /\w/.test(cell));
  const place = () => dice.pick([dice.pick(EDGES), `${1 + dice.below(rows)}, ${1 + dice.below(columns)}`]);
  const condition = () => `${dice.pick(names)} at ${place()}`;
  const target = () =>
    dice.pick([
      condition(),
      `${condition()} and ${condition()}`,
      `anywhere { ${dice.pick(names)} _ }`,
      drawn(anyGrid([..."???????_", dice.pick(names)])),
    ]);
  return [
    `board ${drawn(grid)}`,
    "joined all",
    names.includes("c") ? "tiles c" : "",
    grid.flat().includes("-") ? `gate ${dice.pick(names)}` : "",
    `${dice.pick(["free", "horizontal", "vertical"])} ${dice.pick(names)}`,
    dice.pick(["", "unlabeled all", "labeled all"]),
    `moves ${dice.pick(["unit", "straight", "finger"])}`,
    `target ${target()}`,
    dice.pick(["", `or target ${target()}`]),
  ];
}

/** The statements of one puzzle, without its `puzzle` line. */
export const randomPuzzle = (dice) => (dice.below(20) === 0 ? tilePuzzle(dice) : blockPuzzle(dice));
