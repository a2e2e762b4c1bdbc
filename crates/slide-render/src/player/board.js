// The drawn board: shows the game on it, and lets the user drag its blocks.
/* global blockOf, reversed, OFFSETS */
/* exported Board */

const CELL = 40;
/** As in the pictures, whose badges are no wider. */
const MAX_SIGN_WIDTH = 8;

/** @param {Cell} corner */
const translation = ([row, column]) => `translate(${column * CELL}px, ${row * CELL}px)`;

class Board {
  /**
   * @param {SVGSVGElement} svg
   * @param {Game} game
   * @param {{ grabbed(): void, moved(steps: Step[]): void, blocked(why: string): void }} listener
   */
  constructor(svg, game, listener) {
    this.svg = svg;
    this.game = game;
    this.listener = listener;
    this.blocks = [.../** @type {NodeListOf<SVGGElement>} */ (svg.querySelectorAll(".block"))];
    this.signs = [.../** @type {NodeListOf<SVGGElement>} */ (svg.querySelectorAll(".sign"))];
    this.isDragging = false;
    this.blocks.forEach((element, block) => {
      element.dataset.id = game.names[block];
      // The print style sheet puts the block back here.
      element.style.setProperty("--start", translation(game.corner(block) ?? [0, 0]));
      element.addEventListener("pointerdown", (event) => this.#drag(block, event));
      // Without this the page would scroll: `touch-action` does nothing inside an SVG.
      element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    });
  }

  /**
   * Shows what the game has played or taken back.
   * @param {Shift[]} shifts @param {number} milliseconds How long they may take.
   */
  show(shifts, milliseconds) {
    /** For each block that moved, the frames of its animation. @type {Map<number, Keyframe[]>} */
    const paths = new Map();
    for (const { block, from, to, wasOff, isOff } of shifts) {
      const frames = paths.get(block) ?? [{ transform: translation(from), opacity: wasOff ? 0 : 1 }];
      frames.push({ transform: translation(to), opacity: isOff ? 0 : 1 });
      paths.set(block, frames);
    }
    const isStill = milliseconds === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const [block, frames] of paths) {
      const element = this.blocks[block];
      element.getAnimations().forEach((animation) => animation.cancel());
      element.style.transform = `${frames.at(-1)?.transform}`;
      element.classList.toggle("out", !this.game.corner(block));
      if (!isStill) element.animate(frames, { duration: milliseconds, easing: "ease-in-out" });
    }
    if (this.signs.length > 0) this.#showSigns();
  }

  /** A lock is shut while any of its conditions is false, and a door while all of them are. */
  #showSigns() {
    const texts = this.game.signs();
    for (const sign of this.signs) {
      const own = `${sign.dataset.conditions}`.split(" ").map((number) => texts[Number(number)]);
      const [unmet, isLock] = [own.filter(Boolean), sign.classList.contains("lock")];
      const isOpen = sign.classList.toggle("open", isLock ? unmet.length === 0 : unmet.length < own.length);
      const text = sign.querySelector(".wait");
      if (text && !isOpen) text.textContent = [...unmet.join(isLock ? "+" : "/")].slice(0, MAX_SIGN_WIDTH).join("");
    }
  }

  /** Gives these blocks the class, and takes it from the others. @param {string} name @param {number[]} blocks */
  highlight(name, blocks) {
    const highlighted = new Set(blocks);
    this.blocks.forEach((element, block) => element.classList.toggle(name, highlighted.has(block)));
  }

  /** Plays one step for the user, if it is legal. @param {Step} step */
  nudge(step) {
    const steps = this.game.stepsFor(step);
    if (steps.length === 0) return this.listener.blocked(this.game.refusal(step));
    steps.forEach((each) => this.#play(each));
    this.listener.moved(steps);
  }

  /** The steps that the user may ask of a block. @param {number} block @returns {Step[]} */
  waysOf(block) {
    return OFFSETS.map((_, direction) => 4 * block + direction).filter((step) => this.game.stepsFor(step).length > 0);
  }

  /** @param {Step} step */
  #play(step) {
    this.show(this.game.play(step), this.game.glides(blockOf(step)) ? 200 : 70);
  }

  /** @param {number} block @param {PointerEvent} press */
  #drag(block, press) {
    const [element, from] = [this.blocks[block], this.game.corner(block)];
    if (press.button !== 0 || this.isDragging || !from) return;
    this.isDragging = true;
    this.listener.grabbed();
    const pixels = CELL * (this.svg.getScreenCTM()?.a ?? 1);
    /** @type {Step[]} */
    const steps = [];
    let hasMoved = false;
    /** The step that the user has last pulled for. @type {Step | undefined} */
    let wanted;
    const ending = new AbortController();
    /** @param {"pointermove" | "pointerup" | "pointercancel"} type @param {(event: PointerEvent) => void} react */
    const on = (type, react) =>
      element.addEventListener(type, (event) => event.pointerId === press.pointerId && react(event), ending);

    on("pointermove", ({ clientX, clientY }) => {
      const pull = [(clientY - press.clientY) / pixels, (clientX - press.clientX) / pixels];
      const axis = Math.abs(pull[0]) > Math.abs(pull[1]) ? 0 : 1;
      if (Math.hypot(...pull) > 0.25) wanted = 4 * block + 2 * axis + Number(pull[axis] > 0);
      // A glide may pass the pointer, which would then pull the block back. So a drag makes only one.
      while (!(hasMoved && this.game.glides(block))) {
        const step = this.#stepTowards(block, from[0] + pull[0], from[1] + pull[1]);
        if (step === undefined) break;
        hasMoved = true;
        // A change of mind within one drag costs no moves.
        if (steps.at(-1) === reversed(step)) {
          const taken = steps.splice(this.game.metric === "multi" ? 0 : -1);
          this.show(taken.flatMap(() => this.game.undo()), 70);
        } else {
          for (const each of this.game.stepsFor(step)) {
            steps.push(each);
            this.#play(each);
          }
        }
      }
    });
    /** @param {PointerEvent} event */
    const end = ({ type }) => {
      ending.abort();
      this.isDragging = false;
      const ways = this.waysOf(block);
      if (steps.length > 0) this.listener.moved(steps);
      else if (type === "pointercancel" || hasMoved) return;
      else if (wanted !== undefined) this.listener.blocked(this.game.refusal(wanted));
      else if (ways.length === 0) this.listener.blocked(this.game.whyStuck(block));
      else if (ways.length === 1) this.nudge(ways[0]);
    };
    on("pointerup", end);
    on("pointercancel", end);
    element.setPointerCapture(press.pointerId);
  }

  /** A legal step that brings the block's corner nearer. @param {number} block @param {number} row @param {number} column */
  #stepTowards(block, row, column) {
    const corner = this.game.corner(block);
    if (!corner) return undefined;
    /** @param {Step} step */
    const gain = (step) => OFFSETS[step % 4][0] * (row - corner[0]) + OFFSETS[step % 4][1] * (column - corner[1]);
    const helpful = this.waysOf(block).filter((step) => gain(step) > 0.55);
    return helpful.sort((a, b) => gain(b) - gain(a)).at(0);
  }
}
