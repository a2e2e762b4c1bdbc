--- `:checkhealth slide`
local M = {}

local server = require("slide.server")

---@param program string
local function check_program(program)
  if vim.fn.executable(program) == 0 then
    vim.health.error("Cannot find " .. program, server.install_advice)
    return
  end
  local version = vim.system({ program, "--version" }, { text = true }):wait(5000)
  if vim.system({ program, "lsp", "--help" }):wait(5000).code == 0 then
    vim.health.ok(("%s at %s"):format(vim.trim(version.stdout or ""), program))
  else
    vim.health.error(program .. " has no `lsp` command", server.install_advice)
  end
end

function M.check()
  vim.health.start("slide")
  if vim.fn.has("nvim-0.11") == 0 then
    vim.health.error("The language server needs Neovim 0.11 or later")
    return
  end

  local program = server.program()
  if program then
    check_program(program)
  end

  if vim.filetype.match({ filename = "puzzle.slide" }) == "slide" then
    vim.health.ok(".slide files have the file type `slide`")
  else
    vim.health.warn(".slide files do not have the file type `slide`", "Look for another plugin that claims them.")
  end

  if #vim.lsp.get_clients({ name = "slide" }) > 0 then
    vim.health.ok("The language server is running")
  else
    vim.health.info("The language server is not running. It starts when a .slide file is opened.")
  end
end

return M
