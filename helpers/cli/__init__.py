"""The `featurebook` command."""

import io
import sys
from collections.abc import Sequence

from helpers.cli.arguments import parser
from helpers.errors import InputError

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The terminal may not show every name.
    from helpers.cli import commands  # After parsing, so that --help is immediate.

    try:
        return getattr(commands, options.command)(options)
    except (InputError, OSError) as error:
        print(f"featurebook: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("featurebook: interrupted.", file=sys.stderr)
        return INTERRUPTED
