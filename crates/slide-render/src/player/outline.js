// The plan in a few pictures, each of which is a hint that gives away no move.
/* global element */
/* exported Outline */

const MAX_PICTURES = 12;

class Outline {
  #summary = element("summary");
  #pictures = element("div");
  root = element("details", { className: "outline", hidden: true }, [this.#summary, this.#pictures]);
  /** The plan that the pictures are of. @type {Plan | null} */
  #drawn = null;
  /** @type {{ steps: number, button: HTMLElement }[]} */
  #milestones = [];

  /** @param {Timeline} timeline @param {Board} board @param {(steps: number) => void} goTo */
  constructor(timeline, board, goTo) {
    this.timeline = timeline;
    this.board = board;
    this.goTo = goTo;
    this.root.ontoggle = () => this.refresh();
  }

  refresh() {
    const { plan, done } = this.timeline;
    if (plan !== this.#drawn || this.root.open !== this.#milestones.length > 0) this.#draw();
    const current = this.#milestones.find(({ steps }) => steps >= done);
    this.#milestones.forEach((it) => (it.button.ariaCurrent = `${it === current}`));
  }

  #draw() {
    const all = this.timeline.stageEnds();
    this.#drawn = this.timeline.plan;
    this.root.hidden = all.length < 2;
    this.#summary.textContent = `Outline of the ${all.length} stages`;
    const count = this.root.open ? Math.min(all.length, MAX_PICTURES) : 0;
    const game = this.timeline.game.restarted();
    let done = 0;
    this.#milestones = Array.from({ length: count }, (_, index) => {
      const { stage, number, steps } = all[Math.floor(((index + 1) * all.length) / count) - 1];
      while (done < steps) game.play(this.timeline.steps[done++]);
      const parts = [this.board.pictureOf(game), element("span", { textContent: `${number}. ${stage.name}` })];
      return { steps, button: element("button", { type: "button", onclick: () => this.goTo(steps) }, parts) };
    });
    this.#pictures.replaceChildren(...this.#milestones.map(({ button }) => button));
  }
}
