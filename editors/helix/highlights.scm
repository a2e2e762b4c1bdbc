; The grammar's own queries, with the capture names that Helix uses.
[
  "puzzle" "author" "source" "note" "tag" "allow"
  "board" "or" "target" "anywhere" "ordered" "at" "and"
  "all" "moves" "expect" "solution" "by"
  "fence" "right" "of" "below" "confine" "exit" "out"
  "colour" "color" "lock" "until" "when" "any" "odd" "even" "row" "column" "hide" "in" "hole" "stop"
  "push" "up" "to" "tilt" "wrap" "rows" "columns"
  (property) (edge) (metric) (verdict) (figure) (method)
] @keyword

(comment) @comment
(string) @string
(escape) @constant.character.escape
(tag) @label
(name) @variable
(path) @operator

(condition (number) @constant.numeric)
(sides (number) @constant.numeric)
(exit (number) @constant.numeric)
(wait (number) @constant.numeric)
(cells (number) @constant.numeric)
(push (number) @constant.numeric)
(claim (number) @constant.numeric)
(range (number) @constant.numeric)
(block (number) @constant.numeric)

; Helix falls back on the part before the last dot, so these work in any theme.
(wall) @type.wall
(gap) @punctuation.gap
(gate) @constant.gate

["{" "}"] @punctuation.bracket
["," "/" ":" ".."] @punctuation.delimiter
