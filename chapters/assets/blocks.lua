-- The book's own kinds of block, for the site and for the PDF.

local for_site = quarto.doc.is_format("html")

if for_site then
  quarto.doc.add_html_dependency({ name = "featurebook", version = "1", scripts = { "site.js" } })
end

-- Marks [Chapters @sec-a] and [-@sec-b] for helpers/book/cross_references.py.
function Cite(cite)
  local first = cite.citations[1]
  if for_site and first.id:match("^sec%-") and (#first.prefix > 0 or first.mode == "SuppressAuthor") then
    return pandoc.Span(cite, { class = "bare-ref" })
  end
end

local function wrapped(format, opening, blocks, closing)
  local result = pandoc.Blocks({ pandoc.RawBlock(format, opening) })
  result:extend(blocks)
  result:insert(pandoc.RawBlock(format, closing))
  return result
end

function Div(div)
  if div.classes:includes("worked") then -- A solution: folded on the site, left out in print.
    local opening = '<details class="worked"><summary>Solution</summary>'
    return for_site and wrapped("html", opening, { div }, "</details>") or {}
  end
  if for_site then -- notebooks.py fills the slot. Quarto would warn of a link to a file not yet made.
    local slot = pandoc.RawBlock("html", '<div class="notebook"></div>')
    return div.classes:includes("question") and { div, slot } or nil
  end
  for _, kind in ipairs({ "question", "summary", "exercises", "glossary", "listing" }) do
    if div.classes:includes(kind) then
      return wrapped("typst", "#" .. kind .. "[", div.content, "]")
    end
  end
end
