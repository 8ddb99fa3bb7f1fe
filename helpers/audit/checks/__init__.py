"""One module a check. Each defines `CHECK`, and `helpers.audit.registry` lists them."""
