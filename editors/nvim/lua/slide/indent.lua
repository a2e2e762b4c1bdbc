local M = {}

--- Braces never nest, so the nearest one above says whether a line is inside them.
---@param number integer
---@return integer columns
function M.of_line(number)
  if vim.fn.getline(number):match("^%s*}") then
    return 0
  end
  for above = number - 1, 1, -1 do
    local code = vim.fn.getline(above):gsub("//.*", "")
    if code:find('[}"]') then
      return 0
    elseif code:find("{") then
      return vim.fn.shiftwidth()
    end
  end
  return 0
end

return M
