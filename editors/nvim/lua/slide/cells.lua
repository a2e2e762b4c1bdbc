--- Spreads each cell's colour over the space before it, so that a block looks like one solid shape.
local M = {}

---@param buffer integer
---@param token STTokenRange
---@return boolean
local function is_in_grid(buffer, token)
  return vim.api.nvim_buf_call(buffer, function()
    return vim.list_contains(vim.fn.synstack(token.line + 1, token.start_col + 1), vim.fn.hlID("slideGrid"))
  end)
end

---@param buffer integer
---@param client_id integer
---@param token STTokenRange
function M.widen(buffer, client_id, token)
  if not vim.startswith(token.type, "block") then
    return
  end
  local line = vim.api.nvim_buf_get_lines(buffer, token.line, token.line + 1, false)[1] or ""
  local before, after = line:sub(token.start_col, token.start_col), line:sub(token.end_col + 1, token.end_col + 1)
  -- The cells of a compact grid touch already.
  if before == " " and (after == " " or after == "") and is_in_grid(buffer, token) then
    local space = vim.tbl_extend("force", token, { start_col = token.start_col - 1, end_col = token.start_col })
    vim.lsp.semantic_tokens.highlight_token(space, buffer, client_id, ("@lsp.type.%s.slide"):format(token.type))
  end
end

return M
