// Lays the book out as one article. Quarto calls `part` and `appendices`; blocks.lua calls the rest.
#let accent = rgb("#00507d")
#let part(title) = {
  counter("part").step()
  place.flush()
  block(above: 2.2em, below: -0.6em, width: 100%, sticky: true, stroke: (bottom: 0.6pt), inset: (bottom: 0.4em),
    text(size: 10pt, tracking: 0.04em, smallcaps[Part #context counter("part").display("I"): #title]))
}
#let appendices(title, hide-parent: false, body) = {
  state("appendix-state", none).update(title)
  counter(heading).update(0)
  set heading(numbering: "A.1")
  show heading.where(level: 1, numbering: none): none
  body
}
#let question(body) = block(
  inset: (left: 0.9em, y: 0.3em), stroke: (left: 1.5pt + accent), breakable: false, sticky: true,
  text(size: 9.5pt, body),
)
#let exercises(body) = text(size: 9pt, body)
#let glossary(body) = text(size: 8.5pt, body)
#let listing(body) = block(breakable: false, body)
// The abstract goes under the title, ahead of the heading that it follows on the site.
#let summary(body) = place(top, float: true, clearance: 1.6em, {
  align(center, {
    set par(justify: false)
    v(0.6cm)
    text(size: 21pt, weight: "bold")[$title$]
    v(-0.7em)
    text(size: 14pt)[$subtitle$]
    v(0.2em)
    [$for(by-author)$$it.name.literal$$endfor$]
  })
  v(0.6em)
  block(width: 100%, inset: (x: 0.9cm, y: 0.9em), stroke: (y: 0.6pt), align(left, text(size: 9.5pt, body)))
})

#set document(title: [$title$])
#set text(font: "Libertinus Serif", size: 10pt, lang: "en", region: "GB")
#set par(justify: true, leading: 0.58em, spacing: 0.95em)
#set page(header: context if counter(page).get().first() > 1 {
  text(size: 8.5pt, fill: luma(90), style: "italic")[$title$]
})
#set heading(numbering: "1.1")
#show heading: set block(above: 1.4em, below: 0.75em)
#show heading: set text(size: 11pt)
#show heading.where(level: 1): set text(size: 14pt, fill: accent)
#show heading.where(level: 1): set block(above: 1.7em)
#show heading.where(level: 1): it => place.flush() + it // A figure stays in its chapter.
#show link: set text(fill: accent)
#show ref: set text(fill: accent)
// Typst draws a variable CJK font at its thinnest weight.
#show regex("[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]+"): set text(stroke: 0.03em)
#show raw: set text(size: 8pt)
#show raw.where(block: true): set par(justify: false)
#show <refs>: set text(size: 8.5pt)

#set figure(numbering: number => {
  let chapter = counter(heading).get().first()
  let pattern = if state("appendix-state", none).get() == none { "1.1" } else { "A.1" }
  if chapter == 0 { str(number) } else { numbering(pattern, chapter, number) }
})
#show figure: set block(above: 1.3em, below: 1.3em)
// Figures stay with the sentence that reads them. Only one that nearly fills a page floats.
#show figure.where(kind: "quarto-float-fig"): it => context {
  if measure(it, width: 16.5cm).height > 18.5cm { place(top, float: true, it) } else { it }
}
// A long table runs on over pages; a short one stays whole.
#show figure.where(kind: "quarto-float-tbl"): set block(breakable: true)
#show figure.where(kind: "quarto-float-tbl"): it => context {
  block(breakable: measure(it, width: 16.5cm).height > 10cm, it)
}
#show figure.caption: it => block(sticky: it.position == top, width: 100%, align(left, text(size: 9pt)[
  #strong[#it.supplement #context it.counter.display(it.numbering).] #it.body
]))
#set table(
  inset: (x: 4pt, y: 3pt),
  stroke: (_, row) => (top: if row == 0 { 0.7pt } else { 0pt }, bottom: 0.7pt),
)
#set table.hline(stroke: 0.4pt)
#show table: set text(size: 9pt, hyphenate: false)
#show table: set par(justify: false)
#show table.cell.where(y: 0): strong
