if vim.g.loaded_slide then
  return
end
vim.g.loaded_slide = true

local group = vim.api.nvim_create_augroup("slide", {})

local function define_colours()
  require("slide.colours").define()
end

define_colours()
vim.api.nvim_create_autocmd("ColorScheme", { group = group, callback = define_colours })

if vim.fn.has("nvim-0.11") == 0 then
  return
end

-- An autocommand, because the user's own `on_attach` would replace one in the configuration.
vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "slide" then
      require("slide.counts").show(event.buf)
    end
  end,
})

vim.api.nvim_create_autocmd("LspTokenUpdate", {
  group = group,
  callback = function(event)
    if vim.bo[event.buf].filetype == "slide" then
      require("slide.cells").widen(event.buf, event.data.client_id, event.data.token)
    end
  end,
})

if vim.g.slide_lsp ~= false then
  vim.api.nvim_create_autocmd("FileType", {
    group = group,
    pattern = "slide",
    callback = function()
      require("slide.server").warn_if_missing()
    end,
  })
  vim.lsp.enable("slide")
end
