project:
  type: book
  output-dir: _book
  execute-dir: project
  pre-render: python -m helpers.book.before
  post-render: python -m helpers.book.after

# Written before each render: the subtitle, and which passages apply to the dataset.
metadata-files:
  - _generated/metadata.yml

book:
  title: Classifying time series by their features
  author: The featurebook contributors
  output-file: paper
  favicon: chapters/assets/icon.svg
  search: true
  page-navigation: true
  page-footer:
    center:
      - text: "Get the code: download source.zip, unpack it and run `make`"
        href: /source.zip
  sidebar:
    tools:
      - icon: file-pdf
        href: /paper.pdf
        text: Download the PDF
  chapters:
    - index.qmd
    - part: The study, reproduced and corrected
      chapters:
        - chapters/01-data.qmd
        - chapters/02-features.qmd
        - chapters/03-components.qmd
        - chapters/04-classification.qmd
        - chapters/05-correction.qmd
    - part: What the models read
      chapters:
        - chapters/06-interpretability.qmd
        - chapters/07-audit.qmd
    - part: The study's question
      chapters:
        - chapters/08-ledger.qmd
        - chapters/09-archive.qmd
        - chapters/10-discussion.qmd
    - part: Two lessons
      chapters:
        - chapters/11-networks.qmd
        - chapters/12-events.qmd
    - chapters/references.qmd
  appendices:
    - chapters/appendix-features.qmd
    - chapters/appendix-record.qmd

lang: en-GB
bibliography: chapters/assets/references.bib
link-citations: true
filters:
  - chapters/assets/blocks.lua

# Quarto's freeze and cache miss changes to imported code, so helpers.study.cache is used instead.
execute:
  freeze: false
  cache: false
  daemon: false
  warning: false

format:
  html:
    theme:
      light: [cosmo, chapters/assets/site.scss]
      dark: [cosmo, chapters/assets/site.scss, chapters/assets/dark.scss]
    respect-user-color-scheme: true
    highlight-style: a11y
    code-fold: show
    code-overflow: wrap
    html-math-method: mathml
    fig-format: svg
    lightbox: false # site.js enlarges figures
    toc-depth: 2
    number-depth: 2
  typst:
    echo: false
    fig-format: svg
    citeproc: true
    toc: false
    template-partials:
      - chapters/assets/typst-show.typ
      - chapters/assets/page.typ
