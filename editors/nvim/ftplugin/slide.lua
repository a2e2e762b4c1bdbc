if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = true

vim.bo.commentstring = "// %s"
vim.bo.comments = "://"
-- The indent that `slidec fmt` writes.
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = -1
-- Wrapping as you type would split a row of a grid.
vim.opt_local.formatoptions:remove("t")

vim.api.nvim_buf_create_user_command(0, "SlidePlay", function(command)
  require("slide.play").open(command.fargs)
end, { nargs = "*", desc = "Play the puzzle at the cursor" })

vim.b.undo_ftplugin = "setlocal commentstring< comments< expandtab< shiftwidth< softtabstop< formatoptions<"
  .. " | delcommand -buffer SlidePlay"
