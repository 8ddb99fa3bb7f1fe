"""Putting a dataset through the checks."""

from dataclasses import replace

from threadpoolctl import threadpool_limits

from helpers.audit.case import Case
from helpers.audit.findings import CLEAR, Audit
from helpers.audit.registry import CHECKS
from helpers.data import Dataset

FALSE_ALARMS = 0.05  # shared out equally among the checks


def open_case(dataset: Dataset, *, seed: int = 0, jobs: int = 1) -> Case:
    return Case(dataset, FALSE_ALARMS / len(CHECKS), seed, jobs)


def run_audit(dataset: Dataset, *, seed: int = 0, jobs: int = 1) -> Audit:
    """Run every check. `seed` fixes the sample, the folds and any noise."""
    case = open_case(dataset, seed=seed, jobs=jobs)
    outcomes, skipped = [], []
    with threadpool_limits(1):
        for check in CHECKS:
            if finding := check.run(case):
                advice = "" if finding.verdict == CLEAR else check.advice
                outcomes.append(
                    replace(finding, check=check.name, title=check.title, advice=advice)
                )
            else:
                skipped.append(check.title)
        baseline = case.forest.score(case.forest.hits())
    return Audit(
        dataset.name,
        case.sample.classes,
        tuple(outcomes),
        tuple(skipped),
        baseline,
        examined=len(case.sample.rows),
        modelled=len(case.forest.sample.rows),
    )
