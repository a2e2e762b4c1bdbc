// Follows ../slide.ebnf. The lexer only tries tokens that the parser can accept, so a keyword is a
// name everywhere else. Where both fit, the longer match wins, and then the earlier rule: that is
// why `name` comes last.

const BASE = /[\p{L}\p{N}\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}*@+$%&]/u;
const KEYCAP = /#\uFE0F?\u20E3/u;
const EXTENDER = /[\p{M}\u200C\u{E0020}-\u{E007F}]|\u200D/u;
const WORD = seq(choice(BASE, KEYCAP), repeat(choice(BASE, KEYCAP, EXTENDER)));

const EDGES = ["top", "bottom", "left", "right"];

const anyCase = (word) => new RegExp(word, "i");
const keyword = (word) => alias(anyCase(word), word);
const keywords = (...words) => choice(...words.map(keyword));
const list = (item) => repeat1(seq(item, optional(",")));
const separated = (item, separator) => seq(item, repeat(seq(separator, item)));

export default grammar({
  name: "slide",

  extras: ($) => [/[\t\p{Zs}]/u, $.comment],

  // Only the rest of the line shows whether a word such as `at` or `out` names a block.
  conflicts: ($) => [
    [$.exit, $._exit_name],
    [$.wait, $._key],
  ],

  rules: {
    file: ($) => separated(optional($._statement), $._newline),

    _statement: ($) =>
      choice(
        choice($.puzzle, $.description, $.tags, $.board, $.target, $.moves, $.expect, $.solution),
        choice($.rule, $.fence, $.confine, $.exit, $.colour, $.lock, $.hide, $.hole, $.stop),
        choice($.push, $.tilt, $.wrap),
      ),

    puzzle: ($) => seq(keyword("puzzle"), field("name", $.string)),
    description: ($) => seq(keywords("author", "source", "note"), $.string),
    tags: ($) => seq(keywords("tag", "allow"), list($.tag)),

    board: ($) => seq(keyword("board"), repeat($._newline), $.grid),
    grid: ($) => seq("{", separated(optional($.row), choice($._newline, "/")), "}"),
    row: ($) => list(choice($.name, $.wall, $.gap, $.gate)),

    target: ($) =>
      seq(
        optional(keyword("or")),
        keyword("target"),
        choice(
          seq(optional(keyword("anywhere")), repeat($._newline), $.grid),
          keyword("ordered"),
          separated($.condition, keyword("and")),
        ),
      ),
    condition: ($) =>
      choice(
        seq(
          // Only the word that follows shows that these two are names here.
          choice($.name, alias(anyCase("anywhere"), $.name), alias(anyCase("ordered"), $.name)),
          choice(
            seq(keyword("at"), choice(seq(field("row", $.number), ",", field("column", $.number)), $.edge)),
            keyword("out"),
          ),
        ),
        seq(keyword("all"), keyword("out")),
      ),
    edge: () => keywords(...EDGES),

    _names: ($) => choice(keyword("all"), list($._item)),
    // A string is the code of a colour.
    _item: ($) => choice($.name, $.string),

    rule: ($) => seq($.property, $._names),
    property: () =>
      choice(
        keywords("tiles", "joined"),
        keywords("labeled", "labelled", "unlabeled", "unlabelled", "alike"),
        keywords("horizontal", "vertical", "lengthwise", "free", "gate"),
        keywords("upward", "downward", "leftward", "rightward"),
        keywords("stepwise", "glide", "dock"),
        keywords("passive", "fall", "match"),
      ),

    fence: ($) => seq(keyword("fence"), separated($.sides, keyword("and"))),
    sides: ($) => seq(choice(seq(keyword("right"), keyword("of")), keyword("below")), $._span, ",", $._span),
    _span: ($) => choice($.number, $.range),

    confine: ($) => seq(keyword("confine"), $._names, repeat($._newline), $.grid),

    exit: ($) =>
      seq(
        keyword("exit"),
        choice(keyword("all"), $._exit_names),
        keyword("at"),
        $.edge,
        optional($._span),
        optional(seq(keyword("of"), keywords("row", "column"), $.number)),
        optional(seq(keyword("when"), $.wait)),
      ),
    _exit_names: ($) => seq(optional($._exit_names), $._exit_name, optional(",")),
    _exit_name: ($) => choice($._item, alias(choice(...["at", ...EDGES].map(anyCase)), $.name)),

    colour: ($) => seq(keywords("colour", "color"), $._item, $._names),
    lock: ($) => seq(keyword("lock"), $._names, keyword("until"), $.wait),
    wait: ($) =>
      choice(
        prec.dynamic(1, seq(choice(seq(keyword("any"), $.number), keywords("odd", "even", "all")), keyword("out"))),
        seq($._keys, keyword("out")),
      ),
    _keys: ($) => seq(optional($._keys), $._key, optional(",")),
    _key: ($) => choice($._item, alias(choice(...["any", "odd", "even", "out"].map(anyCase)), $.name)),
    hide: ($) => seq(keyword("hide"), $.name, keyword("in"), $.name),
    hole: ($) =>
      seq(keyword("hole"), optional(choice(keyword("all"), $._exit_names)), keyword("at"), separated($.cells, keyword("and"))),
    stop: ($) => seq(keyword("stop"), keyword("at"), separated($.cells, keyword("and"))),
    cells: ($) => seq($._span, ",", $._span),

    push: ($) =>
      seq(
        keyword("push"),
        choice(keyword("all"), $._pushers),
        optional(seq(keyword("up"), keyword("to"), $.number)),
      ),
    _pushers: ($) => seq(optional($._pushers), $._pusher, optional(",")),
    _pusher: ($) => choice($._item, prec.dynamic(-1, alias(anyCase("up"), $.name))),
    tilt: () => seq(keyword("tilt")),
    wrap: () => seq(keyword("wrap"), optional(keywords("rows", "columns"))),

    moves: ($) => seq(keyword("moves"), list($.metric)),
    metric: () => keywords("unit", "straight", "finger", "multi", "pushes"),

    expect: ($) => seq(keyword("expect"), separated($.claim, ","), optional(",")),
    claim: ($) => choice($.verdict, seq(optional(choice($.metric, $.figure)), choice($.number, $.range))),
    verdict: () => keywords("solvable", "unsolvable"),
    figure: () => keywords("states", "configurations", "components", "diameter", "solutions"),
    range: ($) => choice(seq($.number, "..", optional($.number)), seq("..", $.number)),

    solution: ($) =>
      seq(
        keyword("solution"),
        optional($.metric),
        optional(seq(keyword("by"), $.method)),
        repeat($._newline),
        $.route,
      ),
    method: () => keywords("optimal", "quick", "layers", "fringe", "hand"),
    route: ($) => seq("{", repeat(choice($.move, ",", $._newline)), "}"),
    move: ($) => choice(seq($.block, ":", $.path), $.path, alias($.number, $.name)),
    // `R` and `7` are read as a path and a number until a colon shows that they name a block.
    block: ($) =>
      seq(choice($.name, alias($.path, $.name), alias($.number, $.name)), optional(seq(".", $.number))),

    string: ($) => seq('"', repeat(choice(token.immediate(prec(1, /[^"\\\r\n]+/)), $.escape)), '"'),
    escape: () => token.immediate(/\\["\\]/),
    comment: () => /\/\/[^\r\n]*/,
    wall: () => "#",
    gap: () => /[.?_]/,
    gate: () => "-",
    number: () => /[0-9]+/,
    path: () => /([UDLRudlr][0-9]*)+/,
    tag: () => token(separated(WORD, "-")),
    name: () => token(WORD),
    _newline: () => /\r\n|\r|\n/,
  },
});
