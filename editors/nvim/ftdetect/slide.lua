vim.filetype.add({ extension = { slide = "slide" } })
