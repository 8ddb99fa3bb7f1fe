"""Does noise far too faint to matter break the forest?

That is evidence about the model. Honest counts have ties too, and a model may rely on them.
"""

from helpers.audit.case import MATERIAL, Case, Check
from helpers.audit.comparisons import fall, recalls, treated_pair
from helpers.audit.findings import CLEAR, SUSPECT, Finding
from helpers.study.perturbations import Noise

FAINT = Noise(1e-4)


def run(case: Case) -> Finding:
    forest = case.forest
    clean, noisy = forest.hits(), forest.hits(tested=FAINT)
    loss, score = forest.mean(clean - noisy), forest.mean(noisy).value
    if loss.value < MATERIAL or loss.p_above(0) > case.alpha:
        return Finding(CLEAR, score, p=loss.p_above(0))
    sentence = (
        f"Noise of {FAINT.level:g} times each series' SD costs a feature forest that was trained "
        f"without it {fall(loss)}."
    )
    evidence = recalls(
        forest.sample,
        {"Tested clean": clean, "Tested noisy": noisy},
        treated_pair(forest, FAINT, "With the noise"),
    )
    finding = Finding(SUSPECT, score, sentence, p=loss.p_above(0), evidence=evidence)
    return case.without(finding, FAINT, "Retrained on noisy series")


CHECK = Check(
    "noise",
    "sensitivity to faint noise",
    "The forest fails when ties between values are broken",
    "Find out whether new data will have the same exact ties.",
    run,
    SUSPECT,
)
