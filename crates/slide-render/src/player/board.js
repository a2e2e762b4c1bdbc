// The drawn board: shows the game on it, and lets the user drag its blocks.
/* global blockOf, reversed, OFFSETS */
/* exported Board, CELL, svgElement */

const CELL = 40;
/** As in the pictures, whose badges are no wider. */
const MAX_SIGN_WIDTH = 8;

/** @param {Cell} corner */
const translation = ([row, column]) => `translate(${column * CELL}px, ${row * CELL}px)`;

/** @param {string} tag @param {Record<string, string | number>} attributes */
function svgElement(tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, `${value}`));
  return made;
}

/** A swipe must be this many cells long. */
const SWIPE = 0.4;

/** How long a fall or a match takes to show. */
const PHASE_MILLISECONDS = 180;

/**
 * The frames of one shift, which takes this part of an animation.
 * @param {Shift} shift @param {number} start @param {number} end
 * @returns {Keyframe[]}
 */
function framesOf({ from, to, wasOff, isOff, wraps }, start, end) {
  /** @param {Cell} corner @param {boolean} isHidden @param {number} offset */
  const frame = (corner, isHidden, offset) => ({ transform: translation(corner), opacity: isHidden ? 0 : 1, offset });
  // A block that wraps fades as it goes over the rim, which is away from where it ends.
  const [rows, columns] = [0, 1].map((axis) => Math.sign(from[axis] - to[axis]) / 2);
  const out = frame([from[0] + rows, from[1] + columns], true, (start + end) / 2);
  const back = frame([to[0] - rows, to[1] - columns], true, (start + end) / 2);
  return [frame(from, wasOff, start), ...(wraps ? [out, back] : []), frame(to, isOff, end)];
}

/** The direction that is nearest to a pull. @param {number[]} pull Rows and columns. */
function directionOf(pull) {
  const axis = Math.abs(pull[0]) > Math.abs(pull[1]) ? 0 : 1;
  return 2 * axis + Number(pull[axis] > 0);
}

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
    this.marks = svg.appendChild(svgElement("g", { class: "marks" }));
    this.isDragging = false;
    this.blocks.forEach((element, block) => {
      element.dataset.id = game.names[block];
      // The print style sheet puts the block back here.
      element.style.setProperty("--start", translation(game.corner(block) ?? [0, 0]));
      const isSwiped = game.onlyChoice !== undefined && game.onlyChoice !== block;
      if (!isSwiped) element.addEventListener("pointerdown", (event) => this.#drag(block, event));
      // Without this the page would scroll: `touch-action` does nothing inside an SVG.
      element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    });
    const { onlyChoice } = game;
    if (onlyChoice !== undefined) {
      svg.style.touchAction = "none";
      svg.addEventListener("pointerdown", (event) => this.#swipe(onlyChoice, event));
    }
  }

  /**
   * Shows what the game has played or taken back.
   * @param {Phase[]} phases @param {number} milliseconds How long they may take.
   */
  show(phases, milliseconds) {
    /** For each block that moved, the frames of its animation. @type {Map<number, Keyframe[]>} */
    const paths = new Map();
    // The tiles of a line go as one, although each has its own step.
    (this.game.metric === "multi" ? [phases.flat()] : phases).forEach((shifts, index, all) => {
      for (const shift of shifts) {
        const frames = paths.get(shift.block) ?? [];
        const start = Math.max(index / all.length, Number(frames.at(-1)?.offset ?? 0));
        frames.push(...framesOf(shift, start, (index + 1) / all.length));
        paths.set(shift.block, frames);
      }
    });
    const isStill = milliseconds === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const [block, frames] of paths) {
      const element = this.blocks[block];
      element.getAnimations().forEach((animation) => animation.cancel());
      element.style.transform = `${frames.at(-1)?.transform}`;
      element.classList.toggle("out", !this.game.corner(block));
      const withWaits = [{ ...frames[0], offset: 0 }, ...frames, { ...frames.at(-1), offset: 1 }];
      if (!isStill) element.animate(withWaits, { duration: milliseconds, easing: "ease-in-out" });
    }
    if (this.signs.length > 0) Board.#showSigns(this.signs, this.game);
  }

  /** A still picture of another game of this puzzle. @param {Game} game */
  pictureOf(game) {
    const picture = /** @type {SVGSVGElement} */ (this.svg.cloneNode(true));
    picture.setAttribute("class", "picture");
    Board.#showSigns(picture.querySelectorAll(".sign"), game);
    picture.querySelectorAll(".block").forEach((element, block) => {
      const corner = game.corner(block);
      if (!corner) return element.remove();
      ["class", "style", "data-id"].forEach((name) => element.removeAttribute(name));
      element.setAttribute("transform", `translate(${corner[1] * CELL} ${corner[0] * CELL})`);
    });
    picture.querySelectorAll(".shade, .ring, .marks, .first-sign, .sign.open").forEach((element) => element.remove());
    picture.querySelectorAll(".sign").forEach((element) => element.classList.remove("sign"));
    return picture;
  }

  /**
   * A lock is shut while any of its conditions is false, and a door while all of them are.
   * @param {Iterable<SVGGElement>} signs @param {Game} game
   */
  static #showSigns(signs, game) {
    const texts = game.signs();
    for (const sign of signs) {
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

  /** Marks these cells, and no others. @param {{ row: number, column: number }[]} cells */
  mark(cells) {
    const box = { width: CELL - 8, height: CELL - 8, rx: 6 };
    this.marks.replaceChildren(...cells.map(({ row, column }) => svgElement("rect", { x: column * CELL + 4, y: row * CELL + 4, ...box })));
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
    const phases = this.game.play(step);
    this.show(phases, (this.game.glides(blockOf(step)) ? 200 : 70) + PHASE_MILLISECONDS * (phases.length - 1));
    return phases;
  }

  /**
   * Follows a pointer until it is lifted.
   * @param {SVGElement} element @param {PointerEvent} press
   * @param {(pull: number[]) => void} onMove It is given the rows and columns from where the pointer was pressed.
   * @param {(isCancelled: boolean) => void} onEnd
   */
  #follow(element, press, onMove, onEnd) {
    this.isDragging = true;
    this.listener.grabbed();
    const pixels = CELL * (this.svg.getScreenCTM()?.a ?? 1);
    const ending = new AbortController();
    /** @param {"pointermove" | "pointerup" | "pointercancel"} type @param {(event: PointerEvent) => void} react */
    const on = (type, react) => element.addEventListener(type, (event) => event.pointerId === press.pointerId && react(event), ending);
    /** @param {PointerEvent} event */
    const end = ({ type }) => {
      ending.abort();
      this.isDragging = false;
      onEnd(type === "pointercancel");
    };
    on("pointermove", ({ clientX, clientY }) => onMove([(clientY - press.clientY) / pixels, (clientX - press.clientX) / pixels]));
    on("pointerup", end);
    on("pointercancel", end);
    element.setPointerCapture(press.pointerId);
  }

  /** A swipe anywhere on the board makes one step. @param {number} choice @param {PointerEvent} press */
  #swipe(choice, press) {
    if (press.button !== 0 || this.isDragging) return;
    let pulled = [0, 0];
    /** @param {boolean} isCancelled */
    const end = (isCancelled) => !isCancelled && Math.hypot(...pulled) > SWIPE && this.nudge(4 * choice + directionOf(pulled));
    this.#follow(this.svg, press, (pull) => (pulled = pull), end);
  }

  /** @param {number} block @param {PointerEvent} press */
  #drag(block, press) {
    const [element, from] = [this.blocks[block], this.game.corner(block)];
    if (press.button !== 0 || this.isDragging || !from) return;
    /** @type {Step[]} */
    const steps = [];
    /** How many of the steps stay, since one of them moved another block for good. */
    let kept = 0;
    /** The rows and columns that the steps have gone, as if no edge wrapped. */
    const gone = [0, 0];
    let [hasMoved, isOver] = [false, false];
    /** The step that the user has last pulled for. @type {Step | undefined} */
    let wanted;

    /** @param {number[]} pull */
    const move = (pull) => {
      if (Math.hypot(...pull) > 0.25) wanted = 4 * block + directionOf(pull);
      while (!isOver) {
        const step = this.#stepTowards(block, pull[0] - gone[0], pull[1] - gone[1]);
        if (step === undefined) break;
        hasMoved = true;
        OFFSETS[step % 4].forEach((offset, axis) => (gone[axis] += offset));
        // A change of mind within one drag costs no moves.
        if (steps.length > kept && steps.at(-1) === reversed(step)) {
          const taken = steps.splice(this.game.metric === "multi" ? 0 : -1);
          this.show(taken.flatMap(() => this.game.undo()), 70);
          continue;
        }
        for (const each of this.game.stepsFor(step)) {
          steps.push(each);
          const [own, ...later] = this.#play(each);
          if ((own.length > 1 || later.length > 0) && !this.game.isReversible()) kept = steps.length;
          // A block that glides or falls has left the pointer, which would then pull it back.
          isOver = this.game.glides(block) || later.flat().some((shift) => shift.block === block);
        }
      }
    };
    this.#follow(element, press, move, (isCancelled) => {
      const ways = this.waysOf(block);
      if (steps.length > 0) this.listener.moved(steps);
      else if (isCancelled || hasMoved) return;
      else if (wanted !== undefined) this.listener.blocked(this.game.refusal(wanted));
      else if (ways.length === 0) this.listener.blocked(this.game.whyStuck(block));
      else if (ways.length === 1) this.nudge(ways[0]);
    });
  }

  /** A legal step towards a point that is so far from the block. @param {number} block @param {number} rows @param {number} columns */
  #stepTowards(block, rows, columns) {
    /** @param {Step} step */
    const gain = (step) => OFFSETS[step % 4][0] * rows + OFFSETS[step % 4][1] * columns;
    const helpful = this.waysOf(block).filter((step) => gain(step) > 0.55);
    return helpful.sort((a, b) => gain(b) - gain(a)).at(0);
  }
}
