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
(escape) @string.escape
(tag) @label
(name) @variable
(path) @operator

(condition (number) @number)
(sides (number) @number)
(exit (number) @number)
(wait (number) @number)
(cells (number) @number)
(push (number) @number)
(claim (number) @number)
(range (number) @number)
(block (number) @number)

; Editors fall back on the part before the last dot, so these work in any theme.
(wall) @type.wall
(gap) @punctuation.gap
(gate) @constant.gate

["{" "}"] @punctuation.bracket
["," "/" ":" ".."] @punctuation.delimiter
