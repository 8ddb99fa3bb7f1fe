#let accent = rgb("#00507d")
#set document(title: [$title$])
#set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "GB")
#set par(leading: 0.56em, spacing: 0.9em)
#show heading: set text(fill: accent)
#show heading.where(level: 1): set text(size: 14pt)
#show heading.where(level: 1): set block(above: 1.5em, below: 0.7em)
#show heading.where(level: 2): set text(size: 11.5pt)
#show heading.where(level: 2): set block(above: 1.3em, below: 0.6em)
#show link: set text(fill: accent)
#show raw: set text(size: 8.5pt)
#show <refs>: set text(size: 9pt)
#show quote: it => block(inset: (left: 0.9em, y: 0.3em), stroke: (left: 1.5pt + accent), it.body)
// Typst draws a variable CJK font at its thinnest weight.
#show regex("[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]+"): set text(stroke: 0.03em)
#show figure: set block(above: 1.2em, below: 1.2em)
#show figure.caption: it => block(width: 100%, align(left, text(size: 9pt, it)))
#set table(inset: (x: 4pt, y: 3pt), stroke: (_, row) => (top: if row == 0 { 0.7pt } else { 0pt }, bottom: 0.7pt))
#set table.hline(stroke: 0.4pt)
#show table: set text(size: 9pt)
#show table.cell.where(y: 0): strong

#block(width: 100%, inset: (bottom: 0.8em), stroke: (bottom: 1.2pt + accent))[
  #text(size: 20pt, weight: "bold")[$title$]
$if(byline)$

  #text(size: 12pt)[$byline$]
$endif$
]
