"""Does the forest do as well when the time steps are shuffled?"""

from helpers.audit.case import MATERIAL, Case, Check
from helpers.audit.comparisons import recalls, treated_pair
from helpers.audit.findings import CLEAR, SUSPECT, Finding
from helpers.audit.removals import Shuffle


def run(case: Case) -> Finding:
    forest = case.forest
    ordered, shuffled = forest.hits(), forest.hits(Shuffle())
    score, chance = forest.mean(shuffled), 1 / len(forest.sample.classes)
    # Both must be shown: that shuffled series can be classified, and that little is lost.
    p = max(score.p_above(chance), forest.mean(shuffled - ordered).p_above(-MATERIAL))
    if score.p_above(chance) > case.alpha or p > 0.05:
        return Finding(CLEAR, score.value, p=p)
    sentence = (
        f"With the time steps of every series shuffled, the feature forest's balanced accuracy is "
        f"{score.value:.1%}, against {forest.mean(ordered).value:.1%} in order."
    )
    evidence = recalls(
        forest.sample,
        {"In order": ordered, "Shuffled": shuffled},
        treated_pair(forest, Shuffle(), "Shuffled"),
    )
    return Finding(SUSPECT, score.value, sentence, p=p, evidence=evidence)


CHECK = Check(
    "order",
    "the order of time steps",
    "The forest does as well on shuffled time steps",
    "Find out whether the classes should differ in their values alone, and not in shape or timing.",
    run,
    SUSPECT,
)
