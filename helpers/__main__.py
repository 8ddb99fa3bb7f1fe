"""`python -m helpers` is the `featurebook` command."""

from helpers.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
