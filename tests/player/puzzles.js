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

/** Fences, regions, exits and motions. The fences and the regions are sometimes symmetric. */
function extendedRules(dice, grid, names) {
  const [rows, columns] = [grid.length, grid[0].length];
  const isMirrored = dice.below(3) === 0;
  const range = (count) => {
    const first = 1 + dice.below(count);
    return dice.pick([`${first}`, `${first}..`, `..${first}`]);
  };
  const fence = () => {
    const [row, column] = [1 + dice.below(rows), 1 + dice.below(columns - 1)];
    const mirror = isMirrored ? ` and right of ${row}, ${columns - column}` : "";
    return dice.pick([`fence right of ${row}, ${column}${mirror}`, `fence below ${range(rows - 1)}, ${column}`]);
  };
  const exit = () => {
    const edge = dice.below(4);
    return `exit ${dice.pick([...names, "all"])} at ${EDGES[edge]} ${dice.pick(["", range(edge < 2 ? columns : rows)])}`;
  };
  const confined = dice.pick(names);
  const region = grid.map((row) => row.map((cell) => (cell !== confined && dice.below(4) === 0 ? "#" : ".")));
  const sometimes = (statement) => (dice.below(2) === 0 ? statement : "");
  return [
    sometimes(fence()),
    sometimes(`confine ${confined} ${drawn(region)}`),
    exit(),
    sometimes(exit()),
    sometimes(`${dice.pick(["glide", "dock"])} all`),
    sometimes(`${dice.pick(["stepwise", "glide", "dock"])} ${dice.pick(names)}`),
    sometimes(`or target ${dice.pick([...names, "all"])} out`),
  ];
}

/** Colours, arrows, locks, doors, layers, holes and rough ground. */
function conditions(dice, grid, names) {
  const cell = () => `${1 + dice.below(grid.length)}, ${1 + dice.below(grid[0].length)}`;
  const wait = () => `${dice.pick(["any 1", "any 2", "odd", "even", dice.pick(names)])} out`;
  const statement = () =>
    dice.pick([
      `colour red ${dice.pick(names)}`,
      `${dice.pick(["upward", "leftward"])} all`,
      `lock ${dice.pick(names)} until ${wait()}`,
      `exit all at ${dice.pick(EDGES)} when ${wait()}`,
      `hide Z in ${dice.pick(names)}`,
      `hole ${dice.pick([...names, ""])} at ${cell()}`,
      `stop at ${cell()}`,
    ]);
  return dice.below(3) === 0 ? [statement(), statement()] : [];
}

function blockPuzzle(dice, hasExtendedRules) {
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
    ...(hasExtendedRules ? [...extendedRules(dice, grid, names), ...conditions(dice, grid, names)] : []),
  ];
}

/** The statements of one puzzle, without its `puzzle` line. */
export const randomPuzzle = (dice) => (dice.below(20) === 0 ? tilePuzzle(dice) : blockPuzzle(dice, dice.below(3) > 0));
