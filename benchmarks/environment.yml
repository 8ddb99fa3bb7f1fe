# The original study's classifier, as the baseline for benchmarks/book.py. The book needs no R.
channels:
  - conda-forge
dependencies:
  - r-base=4.5.3
  - r-caret=7.0_1
  - r-randomforest=4.7_1.2
