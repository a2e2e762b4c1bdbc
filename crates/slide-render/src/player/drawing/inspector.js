// The forms that set the rules of the selected block, and of the whole puzzle.
/* global element */
/* exported BlockInspector, PuzzleInspector, fill, labelled */

/** Each of these has the words for some keywords of the language. @typedef {Record<string, string>} Choices */
const AXES = {
  free: "any way",
  horizontal: "left and right",
  vertical: "up and down",
  upward: "only up",
  downward: "only down",
  leftward: "only left",
  rightward: "only right",
};
const MOTIONS = { stepwise: "no", glide: "until stopped", dock: "up to a block" };
const SWITCHES = { gate: "passes gates", push: "pushes others", passive: "moves only if pushed", fall: "falls", match: "vanishes beside its twin" };
const BOARD_SWITCHES = { tilt: "the whole board tilts", wrap: "the edges wrap round" };
const METRICS = {
  unit: "one step (unit)",
  straight: "a straight slide (straight)",
  finger: "a slide round corners (finger)",
  multi: "a line of tiles (multi)",
  pushes: "one push (pushes)",
};

/** @param {HTMLSelectElement} select @param {string[][]} options The value and the words of each. @param {string} value */
function fill(select, options, value) {
  const all = options.some(([it]) => it === value) ? options : [...options, [value, value]];
  select.replaceChildren(...all.map(([each, words]) => new Option(words, each, false, each === value)));
}

/** @param {string} words @param {HTMLSelectElement} select */
function labelled(words, select) {
  select.ariaLabel = words;
  return element("label", { className: "choice" }, [element("span", { textContent: words }), select]);
}

/** @param {string} words @param {(value: string) => void} react */
function choice(words, react) {
  const select = element("select", { onchange: () => react(select.value) });
  return { select, label: labelled(words, select) };
}

/** @param {Choices} rules @param {(rule: string, isOn: boolean) => void} react */
function checkboxes(rules, react) {
  return Object.entries(rules).map(([rule, words]) => {
    const box = element("input", { type: "checkbox", value: rule, onchange: () => react(rule, box.checked) });
    return { box, label: element("label", { className: "switch" }, [box, new Text(words)]) };
  });
}

/** @param {string} textContent @param {string} title @param {() => void} onclick */
const command = (textContent, title, onclick) => element("button", { type: "button", textContent, title, onclick });

class BlockInspector {
  #legend = element("legend");

  /** @param {(kind: string, fields?: object) => void} change It makes a gesture on the selected block. */
  constructor(change) {
    this.colour = choice("Colour", (colour) => change("colour", { colour: colour || null }));
    this.axes = choice("Slides", (rule) => change("rule", { rule, on: true }));
    this.motion = choice("Glides", (rule) => change("rule", { rule, on: true }));
    this.lock = choice("Locked", (until) => change("lock", { until: until || null }));
    this.switches = checkboxes(SWITCHES, (rule, on) => change("rule", { rule, on }));
    const commands = [
      command("Turn", "Turn it clockwise (R)", () => change("turn")),
      command("Copy", "Put a copy in the nearest room (C)", () => change("copy")),
      command("Delete", "Remove it (Delete)", () => change("erase")),
    ];
    const rare = [this.motion, this.lock, ...this.switches].map((it) => it.label);
    this.root = element("fieldset", {}, [
      this.#legend,
      element("div", { className: "row" }, commands),
      element("div", { className: "fields" }, [this.colour.label, this.axes.label]),
      element("details", {}, [element("summary", { textContent: "More rules" }), element("div", { className: "fields" }, rare)]),
    ]);
  }

  /** @param {Sketch} sketch @param {SketchedBlock | undefined} block */
  show(sketch, block) {
    this.root.disabled = !block;
    this.#legend.textContent = block ? `Block ${block.name}` : "Click a block to change it";
    const [axes = "free", motion = "stepwise"] = block?.rules ?? [];
    fill(this.colour.select, [["", "automatic"], ...sketch.colours.map((it) => [it, it])], block?.colour ?? "");
    fill(this.axes.select, Object.entries(AXES), axes);
    fill(this.motion.select, Object.entries(MOTIONS), motion);
    const others = sketch.blocks.filter(({ name }) => name !== block?.name);
    const counts = others.map((_, index) => [`any ${index + 1}`, `until ${index + 1} ${index === 0 ? "has" : "have"} left`]);
    const keys = [...new Set(others.map(({ name }) => name))].map((name) => [name, `until ${name} has left`]);
    const parities = ["odd", "even"].map((it) => [it, `unless an ${it} number have left`]);
    fill(this.lock.select, [["", "never"], ...counts, ...keys, ...parities], block?.lock ?? "");
    for (const { box } of this.switches) box.checked = block?.rules.includes(box.value) ?? false;
  }
}

class PuzzleInspector {
  /** @param {(gesture: Gesture) => void} make */
  constructor(make) {
    /** @type {HTMLInputElement} */
    this.name = element("input", { onchange: () => make({ kind: "name", name: this.name.value }) });
    this.metric = choice("A move is", (metric) => make({ kind: "metric", metric }));
    this.switches = checkboxes(BOARD_SWITCHES, (rule, on) => make({ kind: "boardRule", rule, on }));
    const commands = [
      command("All must leave", "The target is that every block leaves the board", () => make({ kind: "targetAllOut" })),
      command("Clear the target", "", () => make({ kind: "clearTarget" })),
    ];
    this.root = element("fieldset", {}, [
      element("legend", { textContent: "The puzzle" }),
      element("label", { className: "choice" }, [element("span", { textContent: "Name" }), this.name]),
      this.metric.label,
      element("div", { className: "row" }, commands),
      element("details", {}, [element("summary", { textContent: "More rules" }), ...this.switches.map((it) => it.label)]),
    ]);
  }

  /** @param {Sketch} sketch @param {Metric} metric */
  show(sketch, metric) {
    fill(this.metric.select, sketch.metrics.map((it) => [it, METRICS[it]]), metric);
    for (const { box } of this.switches) box.checked = sketch.rules.includes(box.value);
  }
}
