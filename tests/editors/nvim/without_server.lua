local Editor = require("editor")

local TEXT = "vim.api.nvim_buf_get_lines(0, 0, -1, true)"

local tests = {}

function tests.a_missing_program_comes_with_advice()
  local editor = Editor.start()
  editor:open({ "board { A . }" })
  editor:expect("vim.fn.execute('messages')", "Cannot find slidec.*cargo install")
  editor:command("checkhealth slide")
  editor:expect(TEXT, "ERROR Cannot find slidec.*cargo install")
end

function tests.comments_and_indents_follow_the_language()
  local editor = Editor.start(nil, "vim.g.slide_lsp = false")
  editor:open({})
  editor:type("iboard {<CR>A .<CR>}<CR>free A<Esc>gcc")
  editor:expect(TEXT, '^{ "board {", "  A %.", "}", "// free A" }$')
end

function tests.keywords_are_highlighted_only_in_their_place()
  local editor = Editor.start(nil, "vim.g.slide_lsp = false")
  -- Under each character stands the initial of its highlight group.
  local initials = { Statement = "k", Comment = "c", String = "s", Constant = "n", Operator = "o", Type = "w" }
  local cases = {
    { 'Puzzle "a // b" // c', "kkkkkk ssssssss cccc" },
    { "board", "kkkkk" },
    { "{", " " },
    { "board at #", "         w" },
    { "}", " " },
    { "free board", "kkkk      " },
    { "target at at top and and at 1, 2", "kkkkkk    kkkkkkkkkk     kkknkkn" },
    { "or target ordered at left", "kkkkkkkkk         kkkkkkk" },
    { "solution unit { R:D2 unit:L }", "kkkkkkkk kkkk     oo      o  " },
    { "target { A", "kkkkkk    " },
    { 'puzzle "Next"', "kkkkkk ssssss" },
  }
  editor:open(vim.tbl_map(function(case)
    return case[1]
  end, cases))
  for line, case in ipairs(cases) do
    local found = ""
    for column = 1, #case[1] do
      local id = ("vim.fn.synIDtrans(vim.fn.synID(%d, %d, 1))"):format(line, column)
      found = found .. (initials[editor:eval(("vim.fn.synIDattr(%s, 'name')"):format(id))] or " ")
    end
    assert(found == case[2], ("\n%s\n%s (expected)\n%s (found)"):format(case[1], case[2], found))
  end
end

function tests.block_colours_survive_a_colour_scheme()
  local editor = Editor.start()
  local colour = "vim.api.nvim_get_hl(0, { name = '@lsp.type.block7.slide', link = false }).bg"
  local before = assert(editor:eval(colour), "no colour at the start")
  for _, command in ipairs({ "colorscheme morning", "colorscheme default", "set background=dark" }) do
    editor:command(command)
    assert(editor:eval(colour) == before, "lost after :" .. command)
  end
end

function tests.the_users_own_block_colour_wins()
  local editor = Editor.start(nil, "vim.api.nvim_set_hl(0, 'slideBlock0', { bg = 123 })")
  editor:expect("vim.api.nvim_get_hl(0, { name = '@lsp.type.block0.slide', link = false }).bg", "^123$")
end

return tests
