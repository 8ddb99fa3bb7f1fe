"""`featurebook report`: a few pages for the owner of a dataset. See docs/report.md."""
