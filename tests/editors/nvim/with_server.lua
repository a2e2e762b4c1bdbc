local Editor = require("editor")

local TEXT = "vim.api.nvim_buf_get_lines(0, 0, -1, true)"
local DIAGNOSTICS = "vim.diagnostic.get(0)"
local FLOAT = "vim.b.lsp_floating_preview and vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, '$')"
local HINTS = "vim.lsp.inlay_hint.get({ bufnr = 0 })"
local LENSES = "vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)"

-- Stands in for the menu of code actions, which would wait for a key.
local CHOOSE_UNIT_SOLUTION = [[
vim.ui.select = function(items, options, choose)
  choose(vim.iter(items):find(function(item)
    return vim.startswith(options.format_item(item), "Insert an optimal solution (unit)")
  end))
end]]

local KLOTSKI = vim.fn.readfile("examples/klotski.slide")

local tests = {}

function tests.an_author_corrects_and_solves_a_puzzle()
  local editor = Editor.start("path", CHOOSE_UNIT_SOLUTION)
  local path = editor:open(vim.list_extend(vim.list_slice(KLOTSKI), { "expect finger 80" }))
  editor:expect(DIAGNOSTICS, "expectation%-failed")
  editor:type("Gdd")
  editor:expect(DIAGNOSTICS, "^{}$")

  editor:type("/^puzzle<CR>K")
  editor:expect(FLOAT, "116.*90.*81")

  editor:type("gra")
  editor:expect(TEXT, "solution[%a ]*{.*R:")
  editor:command("write")
  for _, arguments in ipairs({ { "check", path }, { "fmt", "--check", path } }) do
    local result = vim.system({ Editor.slidec, unpack(arguments) }, { text = true }):wait()
    local output = result.stdout .. result.stderr
    assert(result.code == 0 and not output:lower():find("warning"), output)
  end
  editor:expect(DIAGNOSTICS, "^{}$")
end

function tests.the_trainer_plays_the_puzzle_at_the_cursor_and_follows_unsaved_text()
  local screen = "vim.fn.getbufline(vim.fn.winbufnr(2), 1, '$')"
  local editor = Editor.start("cargo")
  editor:open({
    'puzzle "Near" board { A . } target A at right',
    'puzzle "Far"',
    "board { A . . . }",
    "target A at right",
  })
  editor:type("3G:SlidePlay --metric unit<CR>")
  editor:expect(screen, "Far.*Fewest left: 3")
  editor:type("<Right>")
  editor:expect(screen, "1 unit move played.*left: 2")

  editor:type("<C-\\><C-n><C-w>h0fAa . .<Esc>")
  editor:expect(screen, "Fewest left: 5")
  editor:type("<C-w>liq")
  editor:expect("vim.fn.winnr('$')", "^1$")
end

function tests.counts_show_unasked_and_the_lens_inserts_a_solution()
  local editor = Editor.start("path")
  editor:open({ 'puzzle "Far"', "board { A . . . . . . . }", "target A at right" })
  editor:expect(HINTS, "label = [^\n]*7")
  editor:expect(LENSES, "slide%.insertSolution")
  editor:command("lua vim.lsp.codelens.run()")
  editor:expect(TEXT, "solution unit { A:R")
end

function tests.touching_blocks_have_different_colours()
  local editor = Editor.start("path")
  editor:open({ "board { AABB. }" })
  local function token(column)
    return ("(vim.lsp.semantic_tokens.get_at_pos(0, 0, %d) or {})[1]"):format(column)
  end
  editor:expect(token(8), "block%d")
  assert(editor:eval(token(8) .. ".type") ~= editor:eval(token(11) .. ".type"), "A and B look alike")
end

function tests.colour_fills_the_space_between_cells_and_no_other()
  local editor = Editor.start("path")
  editor:open({ "board { A A . }", "target A at right" })
  editor:expect("vim.inspect_pos(0, 0, 9).semantic_tokens", "@lsp%.type%.block%d%.slide")
  editor:expect("vim.inspect_pos(0, 1, 6).semantic_tokens", "^{}$")
end

function tests.settings_reach_the_server()
  local editor = Editor.start("path", "vim.lsp.config('slide', { settings = { slide = { inlayHints = false } } })")
  editor:open({ 'puzzle "Far"', "board { A . . }", "target A at right", "expect 9" })
  editor:expect(DIAGNOSTICS, "expectation%-failed")
  editor:expect(LENSES, "slide%.insertSolution")
  editor:expect(HINTS, "^{}$")
end

function tests.the_health_check_finds_the_server_in_cargos_folder()
  local editor = Editor.start("cargo")
  editor:open({ "board { A . }" })
  editor:expect(DIAGNOSTICS, "no%-target")
  editor:command("checkhealth slide")
  editor:expect(TEXT, "OK slidec [^\n]*%.cargo/bin/slidec.*OK .slide files.*OK The language server is running")
end

function tests.quitting_ends_the_server()
  local editor = Editor.start("path")
  editor:open({ "board { A . }" })
  editor:expect(DIAGNOSTICS, "no%-target")
  local server = assert(editor:eval("vim.api.nvim_get_proc_children(vim.fn.getpid())[1]"), "no server")
  assert(editor:quit() == 0, "Neovim did not quit")
  local ended = vim.wait(5000, function()
    -- An orphan stays a zombie where nothing collects it, as in many containers.
    local state = vim.system({ "ps", "-o", "stat=", "-p", tostring(server) }):wait().stdout or ""
    return state == "" or state:find("Z") ~= nil
  end, 50)
  assert(ended, "the server outlived Neovim")
end

return tests
