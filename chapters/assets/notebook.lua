-- Turns a rendered chapter into notebook cells. Outputs are dropped: the reader runs the code.
-- An empty cell takes the place of each solution and its written answer.

local cells, prose = pandoc.Blocks({}), pandoc.Blocks({})
local fold_labels = pandoc.List({ "Code", "Solution" })

local function end_prose()
  if #prose > 0 then
    cells:insert(pandoc.Div(prose, { class = "cell markdown" }))
    prose = pandoc.Blocks({})
  end
end

local function add_code(text)
  end_prose()
  cells:insert(pandoc.Div(pandoc.CodeBlock(text, { class = "python" }), { class = "cell code" }))
end

local function collect(blocks)
  for _, block in ipairs(blocks) do
    local classes = block.classes or pandoc.List()
    if block.t == "CodeBlock" then
      add_code(block.text)
    elseif classes:includes("worked") then
      add_code("")
    elseif block.t == "Plain" and fold_labels:includes(pandoc.utils.stringify(block)) then
      -- Left out.
    elseif block.t == "Figure" then
      prose:extend(block.caption.long)
    elseif classes:includes("quarto-title-meta") or classes:includes("cell-output-display")
      or classes:includes("cell-output") or classes:includes("notebook") then
      block:walk({ Figure = function(figure) prose:extend(figure.caption.long) end })
    elseif block.t == "Div" then
      collect(block.content)
    else
      prose:insert(block)
    end
  end
end

function Pandoc(page)
  local plain = page.blocks:walk({
    Span = function(span) return span.content end,
    -- Links to other pages of the site would lead nowhere.
    Link = function(link) return not link.target:match("^https?:") and link.content or nil end,
    Header = function(header) return pandoc.Header(header.level, header.content) end,
  })
  collect(plain)
  end_prose()
  local kernel = { name = "python3", display_name = "Python 3", language = "python" }
  return pandoc.Pandoc(cells, { jupyter = { kernelspec = kernel } })
end
