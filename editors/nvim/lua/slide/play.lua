--- `:SlidePlay`, which runs the trainer beside a buffer.
local M = {}

--- The trainer follows a file, so it is given a copy that is kept up with the unsaved text.
---@param buffer integer
---@param path string
local function mirror(buffer, path)
  vim.fn.writefile(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), path .. ".new")
  vim.uv.fs_rename(path .. ".new", path)
end

---@return string
local function program()
  local server = require("slide.server")
  return vim.lsp.config.slide and server.program() or server.find()
end

---@param arguments string[] More for `slidec play`.
function M.open(arguments)
  local slidec = program()
  if vim.fn.executable(slidec) == 0 then
    local advice = require("slide.server").install_advice
    return vim.notify(("Cannot find %s. %s"):format(slidec, advice), vim.log.levels.ERROR)
  end
  local source, line = vim.api.nvim_get_current_buf(), vim.fn.line(".")
  local folder, name = vim.fn.tempname(), vim.fn.expand("%:t")
  local path = vim.fs.joinpath(folder, name == "" and "untitled.slide" or name)
  vim.fn.mkdir(folder, "p")
  mirror(source, path)
  local following = vim.api.nvim_create_autocmd({ "TextChanged", "TextChangedI" }, {
    buffer = source,
    callback = function()
      mirror(source, path)
    end,
  })

  vim.cmd("vertical rightbelow new")
  local terminal = vim.api.nvim_get_current_buf()
  vim.fn.jobstart(vim.list_extend({ slidec, "play", path, "--line", tostring(line) }, arguments), {
    term = true,
    on_exit = function(_, status)
      pcall(vim.api.nvim_del_autocmd, following)
      vim.fn.delete(folder, "rf")
      -- After a failure the window stays, since it says why.
      if status == 0 and vim.api.nvim_buf_is_valid(terminal) then
        vim.api.nvim_buf_delete(terminal, { force = true })
      end
    end,
  })
  vim.cmd.startinsert()
end

return M
