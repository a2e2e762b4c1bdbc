--- A real Neovim with only the plugin installed, driven as a user interface would drive it.
---@class Editor
---@field private channel integer
---@field folder string A scratch folder, which is also its home.
local Editor = {}
Editor.__index = Editor

Editor.slidec = vim.fs.abspath(vim.env.SLIDEC or "target/debug/slidec")

---@type Editor[]
local started = {}

---@param slidec_in? "path"|"cargo" Where slidec is installed, if anywhere.
---@param init? string Lua that stands for the user's configuration.
---@return Editor
function Editor.start(slidec_in, init)
  local folder = vim.fn.tempname()
  local bins = { path = folder .. "/bin", cargo = folder .. "/.cargo/bin" }
  vim.fn.mkdir(bins.path, "p")
  vim.fn.mkdir(bins.cargo, "p")
  if slidec_in then
    assert(vim.fn.executable(Editor.slidec) == 1, Editor.slidec .. " is not built")
    assert(vim.uv.fs_symlink(Editor.slidec, bins[slidec_in] .. "/slidec"))
  end
  local command = { vim.v.progpath, "--clean", "-n", "--headless", "--embed" }
  vim.list_extend(command, { "--cmd", "set runtimepath^=editors/nvim", "--cmd", "lua " .. (init or "do end") })
  local env = { HOME = folder, PATH = bins.path, VIMRUNTIME = vim.env.VIMRUNTIME }
  local channel = vim.fn.jobstart(command, { rpc = true, clear_env = true, env = env })
  local editor = setmetatable({ channel = channel, folder = folder }, Editor)
  table.insert(started, editor)
  return editor
end

function Editor.stop_all()
  while #started > 0 do
    vim.fn.jobstop(table.remove(started).channel)
  end
end

---@param expression string Lua, evaluated in the editor.
---@return any
function Editor:eval(expression)
  local value = vim.rpcrequest(self.channel, "nvim_exec_lua", "return " .. expression, {})
  if value ~= vim.NIL then
    return value
  end
end

---@param command string
function Editor:command(command)
  vim.rpcrequest(self.channel, "nvim_command", command)
end

---@param keys string
function Editor:type(keys)
  vim.rpcrequest(self.channel, "nvim_input", keys)
end

---@param lines string[]
---@return string path
function Editor:open(lines)
  local path = self.folder .. "/puzzle.slide"
  vim.fn.writefile(lines, path)
  self:command("edit " .. vim.fn.fnameescape(path))
  return path
end

--- Waits until the expression, as `vim.inspect` prints it, matches the pattern.
---@param expression string
---@param pattern string
function Editor:expect(expression, pattern)
  local seen
  local matched = vim.wait(20000, function()
    seen = self:eval(("vim.inspect((%s))"):format(expression))
    return seen:find(pattern) ~= nil
  end, 20)
  assert(matched, ("%s\nshould match %s, but is %s"):format(expression, pattern, seen))
end

---@return integer status
function Editor:quit()
  vim.rpcnotify(self.channel, "nvim_command", "quitall")
  return vim.fn.jobwait({ self.channel }, 5000)[1]
end

return Editor
