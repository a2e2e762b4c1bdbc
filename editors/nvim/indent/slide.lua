if vim.b.did_indent then
  return
end
vim.b.did_indent = true

vim.bo.indentexpr = "v:lua.require'slide.indent'.of_line(v:lnum)"
vim.bo.indentkeys = "0},o,O,!^F"

vim.b.undo_indent = "setlocal indentexpr< indentkeys<"
