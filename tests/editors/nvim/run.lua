-- From the repository's root: nvim --clean -n --headless -l tests/editors/nvim/run.lua
package.path = "tests/editors/nvim/?.lua;" .. package.path

local Editor = require("editor")

local failures = 0
for _, suite in ipairs({ "without_server", "with_server" }) do
  for name, test in vim.spairs(require(suite)) do
    local passed, problem = xpcall(test, debug.traceback)
    Editor.stop_all()
    io.write(passed and "ok    " or "FAIL  ", name:gsub("_", " "), "\n")
    if not passed then
      failures = failures + 1
      io.write(tostring(problem), "\n")
    end
  end
end
vim.cmd.cquit({ count = math.min(failures, 1) })
