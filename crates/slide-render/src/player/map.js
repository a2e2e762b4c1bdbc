// The map of the states. It marks the game's own, shows the one that is pointed at, and goes there on a click.
/* global bytesOf, counted, element */
/* exported StateMap */

/**
 * @typedef {{ metric: Metric, caption: string, legend: [colour: string, words: string][], size: [number, number], svg: string,
 *   places: string, parents: string, hashes: string, distances: string }} LiveMap
 * @typedef {{ left: number, top: number, zoom: number }} View Its edges are in parts of the whole map.
 */

const NO_DISTANCE = 2 ** 32 - 1;
const MAX_ZOOM = 32;
/** A pointer is at a state within this many pixels of it, and is dragging once it has gone half as far. */
const REACH = 14;
/** The map is drawn afresh only once it has been still for this long. Until then the old drawing is stretched. */
const REDRAW_MILLISECONDS = 150;

/** @param {string} base64 */
const numbersOf = (base64) => new Uint32Array(bytesOf(base64).buffer);

class StateMap {
  /** @type {View} */
  #view = { left: 0, top: 0, zoom: 1 };
  #drawnView = this.#view;
  /** @type {number | undefined} */
  #redrawTimer;
  #here = element("div", { className: "here" });
  #ring = element("div", { className: "pointed", hidden: true });
  #peek = element("div", { className: "peek", hidden: true });
  #status = element("p", { className: "map-status" });
  #back = element("button", { type: "button", textContent: "Back to where I was", hidden: true });
  #pointed = -1;
  /** The steps to where the last click led. */
  #lastJump = "";

  /** @param {LiveMap} map @param {Player} player */
  constructor(map, player) {
    this.map = map;
    this.player = player;
    this.places = new Uint16Array(bytesOf(map.places).buffer);
    this.parents = numbersOf(map.parents);
    this.hashes = numbersOf(map.hashes);
    this.distances = numbersOf(map.distances);
    this.drawing = element("div", { className: "drawing", innerHTML: map.svg });
    /** The attributes that must not grow with the zoom, each with its own value. */
    this.sizes = ["stroke-width", "font-size"].flatMap((name) =>
      [...this.drawing.querySelectorAll(`[${name}]`)].map((shape) => ({ shape, name, value: Number(shape.getAttribute(name)) })),
    );
    const layers = [this.drawing, this.#ring, this.#here, this.#peek];
    this.sheet = element("div", { className: "sheet", role: "img", ariaLabel: "Map of the states" }, layers);
    const legend = [["#e11d48", "you are here"], ...map.legend].map(([colour, words]) => {
      const dot = element("i");
      dot.style.background = colour;
      return element("span", {}, [dot, new Text(words)]);
    });
    /** @param {string} textContent @param {number} factor */
    const zoomButton = (textContent, factor) => element("button", { type: "button", textContent, onclick: () => this.#zoomOnGame(factor) });
    this.root = element("div", { className: "map" }, [
      this.sheet,
      element("p", { className: "key" }, legend),
      this.#status,
      element("div", { className: "controls" }, [zoomButton("Zoom in", 2), zoomButton("Zoom out", 0.5), this.#back]),
      element("p", { className: "help", textContent: `${map.caption} Point at one to see its board, and click to go there.` }),
    ]);
    this.#listen();
  }

  refresh() {
    const state = this.#current();
    this.#mark(this.#here, state);
    this.#status.textContent = this.#outlook(state) && `This position is ${this.#outlook(state)}.`;
  }

  /**
   * A way on to the target by the map's distances, for a host that has no solver. The map must be in the game's metric.
   * @returns {Plan | null}
   */
  plan() {
    const { timeline } = this.player;
    const game = timeline.game.restarted();
    timeline.played().forEach((step) => game.play(step));
    const moves = [];
    for (let left = this.distances[this.#current()]; left > 0 && left !== NO_DISTANCE; left--) {
      const nearer = game.nextHashes().find((hash) => this.distances[this.hashes.indexOf(hash)] === left - 1);
      moves.push(nearer === undefined ? [] : game.moveTo(nearer, this.map.metric));
      moves.at(-1)?.forEach((step) => game.play(step));
    }
    return game.isSolved() ? { optimal: false, moves, words: [], stages: [] } : null;
  }

  #listen() {
    /** @type {{ at: number[], view: View, isDrag: boolean } | undefined} */
    let press;
    /** In parts of the sheet. @param {MouseEvent} event */
    const where = ({ clientX, clientY }) => {
      const { x, y, width, height } = this.sheet.getBoundingClientRect();
      return [(clientX - x) / width, (clientY - y) / height];
    };
    this.sheet.onpointerdown = (event) => {
      if (event.button !== 0) return;
      press = { at: where(event), view: this.#view, isDrag: false };
      this.sheet.setPointerCapture(event.pointerId);
    };
    this.sheet.onpointermove = (event) => {
      const at = where(event);
      if (!press) return this.#point(this.#nearest(at));
      const [across, down] = [at[0] - press.at[0], at[1] - press.at[1]];
      press.isDrag ||= Math.hypot(across * this.sheet.clientWidth, down * this.sheet.clientHeight) > REACH / 2;
      const { left, top, zoom } = press.view;
      if (press.isDrag) this.#show({ left: left - across / zoom, top: top - down / zoom, zoom });
    };
    this.sheet.onpointerup = (event) => {
      if (press && !press.isDrag) this.#jump(this.#nearest(where(event)));
      press = undefined;
    };
    this.sheet.onpointercancel = () => (press = undefined);
    this.sheet.onpointerleave = () => this.#point(-1);
    // A pinch on a touchpad comes as a wheel with Ctrl. A plain wheel is left to scroll the page.
    this.sheet.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#zoom(2 ** -Math.max(-0.5, Math.min(0.5, event.deltaY / 100)), where(event));
    };
  }

  /** On a large map a few states share a hash. Their neighbours tell them apart. */
  #current() {
    const { game } = this.player.timeline;
    const hash = game.stateHash();
    const [first, last] = [this.hashes.indexOf(hash), this.hashes.lastIndexOf(hash)];
    if (first === last) return first;
    const neighbours = game.nextHashes().sort().join();
    const isCurrent = (/** @type {number} */ state) => this.#wayTo(state).game.nextHashes().sort().join() === neighbours;
    return this.hashes.findIndex((it, state) => it === hash && isCurrent(state));
  }

  /** @param {number} state */
  #outlook(state) {
    const distance = this.distances[state];
    if (distance === undefined) return "";
    if (distance === NO_DISTANCE) return "a dead end";
    return distance === 0 ? "solved" : `${counted(distance, this.map.metric)} from the target`;
  }

  /** In parts of the sheet. @param {number} state */
  #placeOf(state) {
    const { left, top, zoom } = this.#view;
    return [left, top].map((edge, axis) => (this.places[2 * state + axis] / this.map.size[axis] - edge) * zoom);
  }

  /** @param {HTMLElement} marker @param {number} state */
  #mark(marker, state) {
    const [left, top] = this.#placeOf(state).map((part) => `${100 * part}%`);
    Object.assign(marker.style, { left, top });
    marker.hidden = state < 0;
  }

  /** @param {number[]} at @returns {number} A state within reach, or else -1. */
  #nearest(at) {
    const { left, top, zoom } = this.#view;
    const [x, y] = [left, top].map((edge, axis) => (edge + at[axis] / zoom) * this.map.size[axis]);
    let [nearest, least] = [-1, ((REACH * this.map.size[0]) / zoom / this.sheet.clientWidth) ** 2];
    for (let state = 0; state < this.parents.length; state++) {
      const [across, down] = [this.places[2 * state] - x, this.places[2 * state + 1] - y];
      if (across * across + down * down < least) [nearest, least] = [state, across * across + down * down];
    }
    return nearest;
  }

  /** A shortest way from the start, and the game at its end. @param {number} state */
  #wayTo(state) {
    const states = [];
    for (let it = state; it > 0; it = this.parents[it]) states.push(it);
    const game = this.player.timeline.game.restarted();
    const steps = states.reverse().flatMap((next) => {
      const move = game.moveTo(this.hashes[next], this.map.metric);
      move.forEach((step) => game.play(step));
      return move;
    });
    return { steps, game };
  }

  /** @param {number} state */
  #point(state) {
    if (state === this.#pointed) return;
    this.#pointed = state;
    this.#mark(this.#ring, state);
    this.#peek.hidden = state < 0;
    if (state < 0) return;
    this.#peek.replaceChildren(this.player.board.pictureOf(this.#wayTo(state).game), this.#outlook(state));
    // The board keeps to the side of the sheet that is away from the pointer.
    const isOnLeft = this.#placeOf(state)[0] < 0.5;
    Object.assign(this.#peek.style, { top: "4px", left: isOnLeft ? "" : "4px", right: isOnLeft ? "4px" : "" });
  }

  /** @param {number} state */
  #jump(state) {
    if (state < 0) return;
    const [played, { steps }] = [this.player.timeline.played(), this.#wayTo(state)];
    if (played.length > 0 && played.join() !== this.#lastJump) {
      this.#back.hidden = false;
      this.#back.onclick = () => {
        this.#back.hidden = true;
        this.player.playFromStart(played);
      };
    }
    this.#lastJump = steps.join();
    this.player.playFromStart(steps);
  }

  /** @param {number} factor */
  #zoomOnGame(factor) {
    const [x, y] = this.#placeOf(Math.max(0, this.#current()));
    const isInView = [x, y].every((part) => part >= 0 && part <= 1);
    this.#zoom(factor, isInView ? [x, y] : [0.5, 0.5]);
  }

  /** @param {number} factor @param {number[]} fixed The place on the sheet that stays where it is. */
  #zoom(factor, [x, y]) {
    const { left, top, zoom: old } = this.#view;
    const zoom = Math.max(1, Math.min(MAX_ZOOM, old * factor));
    this.#show({ left: left + x / old - x / zoom, top: top + y / old - y / zoom, zoom });
  }

  /** @param {View} view */
  #show({ left, top, zoom }) {
    [left, top] = [left, top].map((edge) => Math.max(0, Math.min(1 - 1 / zoom, edge)));
    this.#view = { left, top, zoom };
    this.sheet.style.touchAction = zoom > 1 ? "none" : "";
    const drawn = this.#drawnView;
    const shift = [drawn.left - left, drawn.top - top].map((part) => `${100 * part * zoom}%`);
    this.drawing.style.transform = `translate(${shift.join()}) scale(${zoom / drawn.zoom})`;
    this.#point(-1);
    this.refresh();
    clearTimeout(this.#redrawTimer);
    this.#redrawTimer = window.setTimeout(() => this.#redraw(), REDRAW_MILLISECONDS);
  }

  #redraw() {
    const { left, top, zoom } = (this.#drawnView = this.#view);
    const [width, height] = this.map.size;
    this.drawing.firstElementChild?.setAttribute("viewBox", `${left * width} ${top * height} ${width / zoom} ${height / zoom}`);
    this.sizes.forEach(({ shape, name, value }) => shape.setAttribute(name, `${value / zoom ** 0.8}`));
    this.drawing.style.transform = "";
  }
}
