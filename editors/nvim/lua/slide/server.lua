--- Finding the `slidec` program.
local M = {}

M.install_advice = "Run `cargo install --locked --path .` in a checkout of slidec, then restart Neovim."

--- An editor started from a desktop often lacks Cargo's bin folder on its PATH.
---@return string program A path, or the bare name if there is none.
function M.find()
  local cargo_home = vim.env.CARGO_HOME or vim.fs.normalize("~/.cargo")
  for _, candidate in ipairs({ "slidec", vim.fs.joinpath(cargo_home, "bin", "slidec") }) do
    local path = vim.fn.exepath(candidate)
    if path ~= "" then
      return path
    end
  end
  return "slidec"
end

--- The program that Neovim will start, which the user may have chosen.
---@return string? program Nothing if `cmd` is a function.
function M.program()
  local cmd = vim.lsp.config.slide.cmd
  return type(cmd) == "table" and cmd[1] or nil
end

function M.warn_if_missing()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    vim.notify_once(("Cannot find %s. %s"):format(program, M.install_advice), vim.log.levels.WARN)
  end
end

return M
