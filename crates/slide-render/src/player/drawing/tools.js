// The drawing tools, each of which turns a stroke into a gesture for slide-ide.
/* exported TOOLS, Stroke, blockAt */

/**
 * @typedef {{ kind: string } & Record<string, unknown>} Gesture `docs/protocol.md` lists the kinds.
 * @typedef {{ name: string, cells: Cell[], colour: string | null, rules: string[], lock: string | null }} SketchedBlock
 * @typedef {{ ground: string[][], fences: Cell[][], exits: [edge: string, first: number, last: number][], blocks: SketchedBlock[],
 *   rules: string[], metrics: Metric[], colours: string[] }} Sketch
 * @typedef {{ sketch: Sketch, selected: SketchedBlock | undefined, user: Cell | undefined }} Setting The user is a cell of the
 *   block that a new hole or exit is for.
 * @typedef {{ gesture?: Gesture, refusal?: string, selects?: Cell, cells?: Cell[], lines?: number[][], ghost?: { block: SketchedBlock, by: Cell } }} Intent
 *   What a stroke will do, and what shows that while it is under way. A line has the row and the column of each of its ends.
 * @typedef {{ name: string, key: string, icon: string, help: string, hasUser?: boolean, read(stroke: Stroke, setting: Setting): Intent }} Tool
 */

/** @param {Cell} a @param {Cell} b */
const isSameCell = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @param {Sketch} sketch @param {Cell} cell */
const blockAt = ({ blocks }, cell) => blocks.find(({ cells }) => cells.some((it) => isSameCell(it, cell)));

/** @param {Sketch} sketch @param {Cell} cell @returns {string | undefined} Nothing beyond the rim. */
const groundAt = ({ ground }, [row, column]) => ground[row]?.[column];

/** @param {Sketch} sketch */
const sizeOf = ({ ground }) => [ground.length, ground[0].length];

/** The nearest cell of the board. @param {Sketch} sketch @param {Cell} cell */
const within = (sketch, cell) => /** @type {Cell} */ (sizeOf(sketch).map((count, axis) => Math.max(0, Math.min(count - 1, cell[axis]))));

/** @template T @param {T[]} items */
const distinct = (items) => [...new Map(items.map((it) => [JSON.stringify(it), it])).values()];

/** The way that a pointer or the keyboard's cursor has gone, in rows and columns from the top left corner. */
class Stroke {
  /** @param {number[]} point */
  constructor(point) {
    this.points = [point];
  }

  /** The gap is filled, one axis at a time, so that a quick stroke skips no cell. @param {number[]} point */
  extend(point) {
    const from = this.points[this.points.length - 1];
    const count = Math.ceil(8 * Math.hypot(point[0] - from[0], point[1] - from[1]));
    /** @param {number} axis @param {number} part */
    const along = (axis, part) => from[axis] + ((point[axis] - from[axis]) * part) / count;
    for (let part = 1; part <= count; part++) this.points.push([along(0, part), along(1, part - 1)], [along(0, part), along(1, part)]);
  }

  /** @param {number[]} point */
  static cellOf(point) {
    return /** @type {Cell} */ (point.map(Math.floor));
  }

  get first() {
    return Stroke.cellOf(this.points[0]);
  }

  get last() {
    return Stroke.cellOf(this.points[this.points.length - 1]);
  }

  get cells() {
    return distinct(this.points.map(Stroke.cellOf));
  }
}

/** @param {Stroke} stroke @param {Sketch} sketch */
const cellsOnBoard = (stroke, sketch) => stroke.cells.filter((cell) => groundAt(sketch, cell));

/** @param {SketchedBlock} block @param {Cell} from @param {Cell} to @param {string} kind @returns {Intent} */
function carrying(block, from, to, kind) {
  return { gesture: { kind, from, to }, selects: from, ghost: { block, by: [to[0] - from[0], to[1] - from[1]] } };
}

/** A stroke that begins on a block moves it. @param {(stroke: Stroke, sketch: Sketch) => Cell[]} shapeOf @returns {Tool["read"]} */
const drawingBlocks = (shapeOf) => (stroke, { sketch }) => {
  const { first, last } = stroke;
  const block = blockAt(sketch, first);
  if (block) return isSameCell(first, last) ? { selects: first } : carrying(block, first, last, "move");
  const cells = shapeOf(stroke, sketch);
  return groundAt(sketch, first) ? { gesture: { kind: "draw", cells }, cells } : {};
};

/** @param {Stroke} stroke @param {Sketch} sketch @returns {Cell[]} */
function rectangleOf({ first, last }, sketch) {
  const end = within(sketch, last);
  /** @param {number} axis */
  const range = (axis) => Array.from({ length: Math.abs(first[axis] - end[axis]) + 1 }, (_, index) => Math.min(first[axis], end[axis]) + index);
  return range(0).flatMap((row) => range(1).map((column) => /** @type {Cell} */ ([row, column])));
}

/** A stroke that begins on this ground takes it away. @param {string} ground @returns {Tool["read"]} */
const painting = (ground) => (stroke, { sketch, user }) => {
  const touched = cellsOnBoard(stroke, sketch);
  if (touched.length === 0) return {};
  if (ground !== "stop" && touched.every((cell) => blockAt(sketch, cell))) return { refusal: "A block is in the way." };
  const isClearing = groundAt(sketch, touched[0]) === ground;
  const cells = touched.filter((cell) => !isClearing || groundAt(sketch, cell) === ground);
  return { gesture: { kind: "paint", ground: isClearing ? "floor" : ground, cells, user }, cells };
};

/** The two cells on either side of the nearest line, and whether the point is plainly on that. @param {number[]} point */
function sideAt(point) {
  const distances = point.map((it) => Math.abs(it - Math.round(it)));
  const axis = Number(distances[1] < distances[0]);
  const between = [-1, 0].map((side) => Stroke.cellOf(point.map((it, each) => (each === axis ? Math.round(it) + side : it))));
  return { between, isClear: distances[axis] < 0.2 && distances[1 - axis] > 0.3, isNear: distances[axis] < 0.2 };
}

/** A click means the nearest line between two cells. A drag means those that it follows or crosses. @type {Tool["read"]} */
function fencing(stroke, { sketch }) {
  const sides = stroke.points.map(sideAt);
  const meant = sides.some((it) => it.isClear) ? sides.filter((it) => it.isClear) : sides.slice(0, 1);
  const pairs = distinct(meant.map((it) => it.between)).filter((pair) => pair.every((cell) => groundAt(sketch, cell)));
  const gestures = pairs.map((between) => ({ kind: "fence", between }));
  const lines = pairs.map(([before, after]) => [...after, before[0] + 1, before[1] + 1]);
  return pairs.length > 0 ? { gesture: { kind: "several", gestures }, lines } : {};
}

/** @type {Tool["read"]} */
function opening({ points: [[down, across]], first, last }, { sketch, user }) {
  const [rows, columns] = sizeOf(sketch);
  const distances = [down, rows - down, across, columns - across];
  const side = distances.indexOf(Math.min(...distances));
  const [from, to] = [first, last].map((cell) => within(sketch, cell)[side < 2 ? 1 : 0]).sort((a, b) => a - b);
  const rim = [0, rows, 0, columns][side];
  const gesture = { kind: "exit", edge: ["top", "bottom", "left", "right"][side], first: from, last: to, user };
  return { gesture, lines: [side < 2 ? [rim, from, rim, to + 1] : [from, rim, to + 1, rim]] };
}

/** @type {Tool["read"]} */
function aiming({ first, last, cells }, { sketch, selected }) {
  const block = blockAt(sketch, first);
  if (block) return cells.length === 1 ? { selects: first } : carrying(block, first, last, "target");
  return selected ? carrying(selected, selected.cells[0], last, "target") : { refusal: "Begin on the block that must move." };
}

/** @type {Tool["read"]} */
function erasing(stroke, setting) {
  const [{ sketch }, click] = [setting, new Stroke(stroke.points[0])];
  const [side, cells] = [sideAt(stroke.points[0]), cellsOnBoard(stroke, sketch)];
  if (side.isNear && sketch.fences.some((it) => `${it}` === `${side.between}`)) return fencing(click, setting);
  if (cells.length === 0) {
    const exit = opening(click, setting);
    const at = Number(exit.gesture?.first);
    return sketch.exits.some(([edge, first, last]) => edge === exit.gesture?.edge && first <= at && at <= last) ? exit : {};
  }
  if (cells.every((it) => groundAt(sketch, it) === "floor" && !blockAt(sketch, it))) return { refusal: "There is nothing to erase there." };
  return { gesture: { kind: "erase", cells }, cells: distinct(cells.flatMap((it) => blockAt(sketch, it)?.cells ?? [it])) };
}

/** Each icon is a path in a square of 20 units. @type {Tool[]} */
const TOOLS = [
  { name: "Block", key: "1", icon: "M3 6h14v8H3z", read: drawingBlocks(rectangleOf),
    help: "Drag over empty cells to make a block. Drag a block to move it, or click it to change it." },
  { name: "Shape", key: "2", icon: "M3 3h7v7h7v7H3z", read: drawingBlocks(cellsOnBoard),
    help: "Trace a block of any shape over empty cells." },
  { name: "Target", key: "3", icon: "M5 18V3l11 4-11 4", read: aiming,
    help: "Drag a block to its goal, or over the rim for that edge. The same drag again takes the goal away." },
  { name: "Exit", key: "4", icon: "M11 3H4v14h7M9 10h9m-3-3 3 3-3 3", read: opening, hasUser: true,
    help: "Drag along the rim to open an exit. Click an exit to close it." },
  { name: "Erase", key: "5", icon: "M8 17l-5-5 9-9 6 6-8 8zM7 8l6 6M8 17h10", read: erasing,
    help: "Click or drag to remove a block, or anything else." },
  { name: "Wall", key: "6", icon: "M3 4h14v12H3zM3 10h14M8 4v6m4 0v6", read: painting("wall"),
    help: "Click or drag to build walls, or to take them away." },
  { name: "Fence", key: "7", icon: "M10 2v16M3 6h3v8H3m14-8h-3v8h3", read: fencing,
    help: "Click the line between two cells to build a fence, or to take it away." },
  { name: "Gate", key: "8", icon: "M3 3h14v14H3zM3 12l9-9M8 17l9-9", read: painting("gate"),
    help: "Click or drag to place gates. One block may pass at first; change which under its More rules." },
  { name: "Hole", key: "9", icon: "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0", read: painting("hole"), hasUser: true,
    help: "Click to make a hole. A block of one cell drops through it, and so leaves the board." },
  { name: "Rough", key: "0", icon: "M4 5h1m9-1h1m-6 5h1m-6 6h1m10-4h1m-5 5h1", read: painting("stop"),
    help: "Click or drag to lay rough ground, which stops a block that glides (see its More rules)." },
];
