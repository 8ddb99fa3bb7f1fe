"""The ledger: one linear model on named features. docs/ledger.md describes it."""
