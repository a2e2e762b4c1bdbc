-- With no root markers, one server has every file, and so one memory budget covers them all.
---@type vim.lsp.Config
return {
  cmd = { require("slide.server").find(), "lsp" },
  filetypes = { "slide" },
}
