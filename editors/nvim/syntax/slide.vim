" Highlighting that needs neither a parser nor the server.
" Each statement is a region, since a keyword is an ordinary name outside its place.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,192-255,*,@-@,+,$,%,&

syntax match slideComment "//.*" contains=@Spell
syntax region slideString contained start=/"/ skip=/\\./ end=/"\|$/ contains=slideEscape,@Spell
syntax match slideEscape contained /\\["\\]/
syntax match slideNumber contained /\<\d\+\>/

syntax keyword slideAll contained all
syntax keyword slideMetric contained unit straight finger multi pushes
syntax keyword slideClaim contained solvable unsolvable states configurations components diameter solutions
syntax keyword slideMethod contained by optimal quick layers fringe hand

syntax match slideForm contained /\<\%(anywhere\|ordered\)\>/
syntax match slideSubject contained /[^ \t{}\/]\+\s\+\zeat\>/ nextgroup=slidePlace
syntax match slidePlace contained contains=slideNumber
      \ /at\%(\s\+\%(top\|bottom\|left\|right\|\d\+\s*,\s*\d\+\)\%(\s\+and\>\)\=\)\=/

syntax match slideSubject contained /[^ \t{}\/]\+\s\+\zeout\>/ contains=slideAll nextgroup=slideOut
syntax match slideOut contained /out\%(\s\+and\>\)\=/
syntax keyword slideSide contained right of below and
" A block may be named `at`, so only what can end an exit may follow the edge.
syntax match slideExit contained contains=slideNumber
      \ /\<at\s\+\%(top\|bottom\|left\|right\)\>[0-9. \t]*\%(of\s\+\%(row\|column\)[0-9 \t]*\)\=\ze\%(\/\/\|$\|when\>\)/
syntax match slideWait contained contains=slideNumber
      \ /\<\%(until\|when\)\>\%(\s\+\%(any\s\+\d\+\|odd\|even\)\ze\s\+out\>\)\=/
syntax match slideWait contained /\<out\ze\s*\%(\/\/\|$\)/
syntax match slideCells contained contains=slideNumber /\<at\>\%([0-9., \t]\|and\)*\ze\%(\/\/\|$\)/
syntax match slideIn contained /\s\zsin\ze\s\+[^ \t]\+\s*\%(\/\/\|$\)/

syntax match slideLimit contained contains=slideNumber /\<up\s\+to\>\s*\d*/
syntax keyword slideLines contained rows columns

syntax match slideWall contained /#/
syntax match slideGap contained /[.?_]/
syntax match slideGate contained /-/
syntax match slidePath contained /\<\%([udlr]\d*\)\+\>\%(\s*[.:]\)\@!/

" A missing brace ends at the next line that can only be a statement.
let s:close = 'end=/}/ end=/^\ze\s*\%(puzzle\s*"\|\%(board\|target\|confine\|solution\)\>[a-z ]*{\)/'
execute 'syntax region slideGrid contained start=/{/' s:close 'contains=slideComment,slideWall,slideGap,slideGate'
execute 'syntax region slideRoute contained start=/{/' s:close 'contains=slideComment,slidePath'

function! s:Statement(words, end, contents) abort
  execute 'syntax region slideStatement matchgroup=slideKeyword start=/^\s*\%(' .. a:words .. '\)\>/'
        \ 'end=/' .. a:end .. '/ contains=' .. join(['slideComment'] + a:contents, ',')
endfunction

" An opening brace may follow blank lines and comments.
let s:next_statement = '^\ze\s*[^ \t{\/]'

call s:Statement('puzzle\|author\|source\|note', '$', ['slideString'])
call s:Statement('tag\|allow', '$', [])
call s:Statement('tiles\|joined\|\%(un\)\=labell\=ed\|alike', '$', ['slideAll'])
call s:Statement('horizontal\|vertical\|lengthwise\|free\|gate', '$', ['slideAll'])
call s:Statement('stepwise\|glide\|dock', '$', ['slideAll'])
call s:Statement('upward\|downward\|leftward\|rightward', '$', ['slideAll'])
call s:Statement('colou\=r', '$', ['slideAll', 'slideString'])
call s:Statement('lock', '$', ['slideAll', 'slideString', 'slideWait'])
call s:Statement('hide', '$', ['slideIn'])
call s:Statement('hole\|stop', '$', ['slideAll', 'slideString', 'slideCells'])
call s:Statement('passive\|fall\|match', '$', ['slideAll'])
call s:Statement('push', '$', ['slideAll', 'slideString', 'slideLimit'])
call s:Statement('tilt\|wrap', '$', ['slideLines'])
call s:Statement('fence', '$', ['slideSide', 'slideNumber'])
call s:Statement('exit', '$', ['slideAll', 'slideString', 'slideExit', 'slideWait'])
call s:Statement('confine', s:next_statement, ['slideAll', 'slideGrid'])
call s:Statement('moves', '$', ['slideMetric'])
call s:Statement('expect', '$', ['slideMetric', 'slideClaim', 'slideNumber'])
call s:Statement('board', s:next_statement, ['slideGrid'])
call s:Statement('\%(or\s\+\)\=target', s:next_statement, ['slideGrid', 'slideForm', 'slideSubject'])
call s:Statement('solution', s:next_statement, ['slideRoute', 'slideMetric', 'slideMethod'])

" A grid has at most 128 rows.
syntax sync minlines=300

highlight default link slideComment Comment
highlight default link slideString String
highlight default link slideEscape SpecialChar
highlight default link slideNumber Number
highlight default link slideKeyword Keyword
highlight default link slideAll slideKeyword
highlight default link slideMetric slideKeyword
highlight default link slideClaim slideKeyword
highlight default link slideMethod slideKeyword
highlight default link slideForm slideKeyword
highlight default link slidePlace slideKeyword
highlight default link slideOut slideKeyword
highlight default link slideSide slideKeyword
highlight default link slideLimit slideKeyword
highlight default link slideLines slideKeyword
highlight default link slideExit slideKeyword
highlight default link slideWait slideKeyword
highlight default link slideCells slideKeyword
highlight default link slideIn slideKeyword
highlight default link slidePath Operator
highlight default link slideWall Type
highlight default link slideGap Comment
highlight default link slideGate Special

let b:current_syntax = 'slide'
