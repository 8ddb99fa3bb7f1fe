# `featurebook report` renders a copy of this folder, once it has run report.qmd into a notebook.
project:
  type: default
  render: [report.ipynb]

metadata-files: [metadata.yml]
lang: en-GB
bibliography: [references.bib, report.bib]
link-citations: true

execute:
  enabled: false
  echo: false
  warning: false

format:
  html:
    minimal: true
    embed-resources: true
    default-image-extension: png
    css: report.css
    template-partials: [title-block.html]
  typst:
    default-image-extension: pdf
    citeproc: true
    template-partials: [typst-show.typ, page.typ]
