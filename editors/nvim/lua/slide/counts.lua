--- The inlay hints and the code lens, which Neovim leaves off unless asked.
local M = {}

--- Neovim 0.11 fetches a lens only when told to, and the server cannot tell it.
---@param buffer integer
local function keep_lens_fresh(buffer)
  local function refresh()
    ---@diagnostic disable-next-line: deprecated
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  local group = vim.api.nvim_create_augroup("slide.lens." .. buffer, {})
  vim.api.nvim_create_autocmd({ "BufEnter", "CursorHold", "InsertLeave", "TextChanged", "DiagnosticChanged" }, {
    group = group,
    buffer = buffer,
    callback = refresh,
  })
  refresh()
end

---@param buffer integer
function M.show(buffer)
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  else
    keep_lens_fresh(buffer)
  end
end

return M
