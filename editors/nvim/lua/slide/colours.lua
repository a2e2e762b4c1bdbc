--- Colours for the server's own token types.
local M = {}

---@class slide.Swatch
---@field fill string
---@field terminal integer The nearest of the 256 terminal colours.

-- Okabe and Ito's colour-blind-safe hues, lightened where black letters needed it, with grey for
-- black. A cell brings both its fill and its ink, so it reads the same on any background.
---@type slide.Swatch[]
local BLOCKS = {
  { fill = "#e69f00", terminal = 214 },
  { fill = "#8fd0f5", terminal = 117 },
  { fill = "#10a57c", terminal = 36 },
  { fill = "#f0e442", terminal = 227 },
  { fill = "#4a8fe0", terminal = 68 },
  { fill = "#e06a1b", terminal = 166 },
  { fill = "#d98fb8", terminal = 175 },
  { fill = "#cfcfc4", terminal = 252 },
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
