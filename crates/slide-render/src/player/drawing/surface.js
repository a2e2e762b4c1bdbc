// The board that is drawn on. It turns the pointer and the keyboard into strokes, and shows what they will do.
/* global ARROWS, CELL, OFFSETS, Stroke, blockAt, element, svgElement */
/* exported Surface */

/** The room round the cells. It holds the exits, so that the board keeps its size when the first is opened. */
const MARGIN = 30;

class Surface {
  #picture = svgElement("g");
  #overlay = svgElement("g", { class: "intent" });
  #cursorMark = svgElement("rect", { class: "cursor", width: CELL - 4, height: CELL - 4, rx: 6 });
  #svg = /** @type {SVGSVGElement} */ (svgElement("svg"));
  #spoken = element("span", { className: "spoken", role: "status" });
  root = element("div", { className: "surface", tabIndex: 0, role: "application", ariaLabel: "Drawing board" }, [this.#svg, this.#spoken]);
  /** @type {Sketch | undefined} */
  #sketch;
  /** @type {Stroke | undefined} */
  #stroke;
  /** The pointer that makes the stroke, unless the keyboard does. @type {number | undefined} */
  #pointer;
  /** @type {Cell} */
  #cursor = [0, 0];

  /** @param {{ read(stroke: Stroke): Intent, ended(stroke: Stroke): void }} listener */
  constructor(listener) {
    this.listener = listener;
    const { root } = this;
    this.#svg.append(this.#picture, this.#overlay, this.#cursorMark);
    root.onpointerdown = (event) => {
      if (event.button !== 0 || this.#pointer !== undefined) return;
      root.classList.remove("has-cursor");
      root.setPointerCapture(event.pointerId);
      this.#pointer = event.pointerId;
      this.#show(new Stroke(this.#pointOf(event)));
    };
    root.onpointermove = (event) => event.pointerId === this.#pointer && this.#extend(this.#pointOf(event));
    root.onpointerup = (event) => event.pointerId === this.#pointer && this.#end();
    root.onpointercancel = root.onblur = () => this.#show(undefined);
    root.onkeydown = (event) => this.#press(event);
    root.onkeyup = ({ key }) => key === "Tab" && root.classList.add("has-cursor");
  }

  /** @param {Element} board The picture that the player has too. @param {Sketch} sketch */
  show(board, sketch) {
    this.#sketch = sketch;
    const [height, width] = [sketch.ground.length * CELL, sketch.ground[0].length * CELL];
    this.#svg.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`);
    this.root.style.setProperty("--ratio", `${(width + 2 * MARGIN) / (height + 2 * MARGIN)}`);
    board.querySelectorAll(".shade, .inner, .sign, .first-sign.open").forEach((it) => it.remove());
    const lines = [...sketch.ground.map((_, row) => `M0 ${row * CELL}H${width}`), ...sketch.ground[0].map((_, column) => `M${column * CELL} 0V${height}`)];
    this.#picture.replaceChildren(svgElement("path", { class: "grid", d: lines.join("") }), ...board.children);
    this.#moveCursor([0, 0]);
  }

  /** @param {SketchedBlock | undefined} block */
  select(block) {
    this.#picture.querySelector(".selected")?.classList.remove("selected");
    if (block) this.#pictureOf(block).classList.add("selected");
  }

  /** @param {SketchedBlock} block */
  #pictureOf(block) {
    return this.#picture.querySelectorAll(".block")[this.#sketch?.blocks.indexOf(block) ?? 0];
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    // Browsers disagree on whether the screen's matrix includes the page's zoom, and all agree on this box.
    const [box, view] = [this.#svg.getBoundingClientRect(), this.#svg.viewBox.baseVal];
    const pixels = (CELL * box.width) / view.width;
    return [clientY - box.top, clientX - box.left].map((it) => it / pixels - MARGIN / CELL);
  }

  /** @param {number[]} point */
  #extend(point) {
    this.#stroke?.extend(point);
    this.#show(this.#stroke);
  }

  #end() {
    const stroke = this.#stroke;
    this.#show(undefined);
    if (stroke) this.listener.ended(stroke);
  }

  /** @param {Stroke | undefined} stroke The one that is under way. */
  #show(stroke) {
    this.#stroke = stroke;
    if (!stroke) this.#pointer = undefined;
    const { cells = [], lines = [], ghost } = stroke ? this.listener.read(stroke) : {};
    this.#overlay.replaceChildren(
      ...cells.map(([row, column]) => svgElement("rect", { x: column * CELL, y: row * CELL, width: CELL, height: CELL })),
      ...lines.map(([y1, x1, y2, x2]) => svgElement("path", { class: "line", d: `M${x1 * CELL} ${y1 * CELL}L${x2 * CELL} ${y2 * CELL}` })),
    );
    if (!ghost) return;
    const carried = svgElement("g", { class: "carried", transform: `translate(${ghost.by[1] * CELL} ${ghost.by[0] * CELL})` });
    this.#overlay.appendChild(carried).append(this.#pictureOf(ghost.block).cloneNode(true));
  }

  /** The cursor may go one cell beyond the rim, where exits and edges are. @param {Cell} offset */
  #moveCursor(offset) {
    if (!this.#sketch) return;
    const { ground } = this.#sketch;
    const [row, column] = [ground.length, ground[0].length].map((count, axis) => Math.max(-1, Math.min(count, this.#cursor[axis] + offset[axis])));
    this.#cursor = [row, column];
    this.#cursorMark.setAttribute("transform", `translate(${column * CELL + 2} ${row * CELL + 2})`);
    const content = blockAt(this.#sketch, this.#cursor)?.name ?? ground[row]?.[column];
    if (this.root.matches(".has-cursor")) this.#spoken.textContent = content ? `Row ${row + 1}, column ${column + 1}: ${content}` : "The rim";
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [direction, centre] = [ARROWS.indexOf(event.key), () => this.#cursor.map((it) => it + 0.5)];
    const isOwn = direction >= 0 || [" ", "Enter"].includes(event.key) || (event.key === "Escape" && this.#stroke);
    if (!isOwn || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.key === "Escape") return this.#show(undefined);
    if (this.#pointer !== undefined) return;
    this.root.classList.add("has-cursor");
    if (direction >= 0) {
      this.#moveCursor(OFFSETS[direction]);
      this.#extend(centre());
    } else if (this.#stroke) {
      this.#end();
    } else {
      this.#show(new Stroke(centre()));
      if (event.key === "Enter") this.#end();
    }
  }
}
