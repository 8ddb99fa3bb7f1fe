"""Tables and lists of the audit."""

import pandas as pd

from helpers.audit import CLEAR, Audit
from helpers.prose import NOTHING, UNDEFINED, Markdown, percent, text
from helpers.tables.markdown import each, table


def checks(audit: Audit) -> Markdown:
    """List every check, with its outcome on this dataset."""
    from helpers.audit.registry import CHECKS  # Every chapter imports the tables.

    ran = {one.check: one for one in audit.outcomes}
    outcomes = [ran.get(check.name) for check in CHECKS]
    columns = {
        "Check": [check.name for check in CHECKS],
        "Looks for": [check.looks_for for check in CHECKS],
        "Score": [percent(one.balanced_accuracy, 1) if one else UNDEFINED for one in outcomes],
        "Verdict": [_verdict(one.verdict) if one else "not run" for one in outcomes],
    }
    return table(columns, left=2)


def findings(audit: Audit) -> Markdown:
    """Give each finding as an item of a list."""
    items = [
        f"- **{one.verdict.capitalize()}: {text(one.title)}.** {text(audit.describe(one))}"
        for one in audit.findings
    ]
    return Markdown("\n".join(items) or NOTHING)


def imitations(shares: pd.DataFrame) -> Markdown:
    columns = {
        "Series": shares.index,
        "Ring": each(shares["ring"], percent, 0),
        "Called Abnormal": each(shares["called"], percent, 0),
    }
    return table(columns)


def _verdict(verdict: str) -> Markdown:
    return Markdown(verdict if verdict == CLEAR else f"**{verdict}**")
