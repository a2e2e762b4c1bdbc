// The drawn board: shows the game on it, and lets the user drag its blocks.
/* global blockOf, reversed, OFFSETS */
/* exported Board */

const CELL = 40;

/** @param {Cell} corner */
const translation = ([row, column]) => `translate(${column * CELL}px, ${row * CELL}px)`;

class Board {
  /**
   * @param {SVGSVGElement} svg
   * @param {Game} game
   * @param {{ grabbed(): void, moved(steps: Step[]): void, blocked(block: number): void }} listener
   */
  constructor(svg, game, listener) {
    this.svg = svg;
    this.game = game;
    this.listener = listener;
    this.blocks = [.../** @type {NodeListOf<SVGGElement>} */ (svg.querySelectorAll(".block"))];
    this.isDragging = false;
    this.blocks.forEach((element, block) => {
      element.dataset.id = game.level.blocks[block].id;
      element.addEventListener("pointerdown", (event) => this.#drag(block, event));
      // Without this the page would scroll: `touch-action` does nothing inside an SVG.
      element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    });
  }

  /**
   * Shows steps that the game has played.
   * @param {Step[]} steps @param {number} milliseconds How long they may take.
   */
  show(steps, milliseconds) {
    /** For each block that moved, where it has been, the latest first. @type {Map<number, Cell[]>} */
    const paths = new Map();
    for (const step of [...steps].reverse()) {
      const path = paths.get(blockOf(step)) ?? [this.game.corner(blockOf(step))];
      const [[row, column], [down, across]] = [path[path.length - 1], OFFSETS[step % 4]];
      path.push([row - down, column - across]);
      paths.set(blockOf(step), path);
    }
    const isStill = milliseconds === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const [block, path] of paths) {
      const element = this.blocks[block];
      element.getAnimations().forEach((animation) => animation.cancel());
      element.style.transform = translation(path[0]);
      if (!isStill) {
        const frames = path.reverse().map((corner) => ({ transform: translation(corner) }));
        element.animate(frames, { duration: milliseconds, easing: "ease-in-out" });
      }
    }
  }

  /** Gives these blocks the class, and takes it from the others. @param {string} name @param {number[]} blocks */
  highlight(name, blocks) {
    const highlighted = new Set(blocks);
    this.blocks.forEach((element, block) => element.classList.toggle(name, highlighted.has(block)));
  }

  /** Plays one step for the user, if it is legal. @param {Step} step */
  nudge(step) {
    if (!this.game.allows(step)) return this.listener.blocked(blockOf(step));
    this.#play(step);
    this.listener.moved([step]);
  }

  /** @param {Step} step */
  #play(step) {
    this.game.play(step);
    this.show([step], 70);
  }

  /** @param {number} block @param {PointerEvent} press */
  #drag(block, press) {
    if (press.button !== 0 || this.isDragging) return;
    this.isDragging = true;
    this.listener.grabbed();
    const [element, from] = [this.blocks[block], this.game.corner(block)];
    const pixels = CELL * (this.svg.getScreenCTM()?.a ?? 1);
    /** @type {Step[]} */
    const steps = [];
    let [hasPulled, hasMoved] = [false, false];
    const ending = new AbortController();
    /** @param {"pointermove" | "pointerup" | "pointercancel"} type @param {(event: PointerEvent) => void} react */
    const on = (type, react) =>
      element.addEventListener(type, (event) => event.pointerId === press.pointerId && react(event), ending);

    on("pointermove", ({ clientX, clientY }) => {
      const pull = [(clientY - press.clientY) / pixels, (clientX - press.clientX) / pixels];
      hasPulled ||= Math.hypot(...pull) > 0.25;
      for (let step; (step = this.#stepTowards(block, from[0] + pull[0], from[1] + pull[1])) !== undefined; ) {
        this.#play(step);
        hasMoved = true;
        // A change of mind within one drag costs no moves.
        if (steps.at(-1) === reversed(step)) steps.pop();
        else steps.push(step);
      }
    });
    /** @param {PointerEvent} event */
    const end = ({ type }) => {
      ending.abort();
      this.isDragging = false;
      const ways = this.game.stepsOf(block);
      if (steps.length > 0) this.listener.moved(steps);
      else if (type === "pointercancel" || hasMoved) return;
      else if (hasPulled || ways.length === 0) this.listener.blocked(block);
      else if (ways.length === 1) this.nudge(ways[0]);
    };
    on("pointerup", end);
    on("pointercancel", end);
    element.setPointerCapture(press.pointerId);
  }

  /** A legal step that brings the block's corner nearer. @param {number} block @param {number} row @param {number} column */
  #stepTowards(block, row, column) {
    const corner = this.game.corner(block);
    /** @param {Step} step */
    const gain = (step) => OFFSETS[step % 4][0] * (row - corner[0]) + OFFSETS[step % 4][1] * (column - corner[1]);
    const helpful = this.game.stepsOf(block).filter((step) => gain(step) > 0.55);
    return helpful.sort((a, b) => gain(b) - gain(a)).at(0);
  }
}
