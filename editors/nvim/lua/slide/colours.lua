--- Colours for the server's own token types.
local M = {}

---@class slide.Swatch
---@field fill string
---@field terminal integer The nearest of the 256 terminal colours.

-- Okabe and Ito's colour-blind-safe hues, lightened where black letters needed it, with grey for
-- black. A cell brings both its fill and its ink, so it reads the same on any background.
---@type slide.Swatch[]
local BLOCKS = {
  { fill = "#559bf5", terminal = 69 },
  { fill = "#ffa23a", terminal = 215 },
  { fill = "#4fc36a", terminal = 77 },
  { fill = "#ffa8d2", terminal = 218 },
  { fill = "#f7e04a", terminal = 221 },
  { fill = "#b084f0", terminal = 141 },
  { fill = "#f25c54", terminal = 203 },
  { fill = "#6be3e8", terminal = 80 },
}

local CELLS = { wall = "slideWall", gap = "slideGap", gate = "slideGate" }

---@param token_type string
---@param group string
local function link(token_type, group)
  vim.api.nvim_set_hl(0, ("@lsp.type.%s.slide"):format(token_type), { link = group, default = true })
end

--- Every group is a default, so a colour scheme or the user has the last word.
function M.define()
  for index, swatch in ipairs(BLOCKS) do
    local group = "slideBlock" .. index - 1
    vim.api.nvim_set_hl(0, group, {
      fg = "#000000",
      bg = swatch.fill,
      ctermfg = 16,
      ctermbg = swatch.terminal,
      default = true,
    })
    link("block" .. index - 1, group)
  end
  for token_type, group in pairs(CELLS) do
    link(token_type, group)
  end
end

return M
