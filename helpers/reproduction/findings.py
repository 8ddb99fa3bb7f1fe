"""Each conclusion about Wafer that the book puts in words, as a check on the results.

A Wafer passage is printed only when its checks hold, and a test requires that they all do.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from helpers import published
from helpers.audit import SHORTCUT
from helpers.features.glossary import describe
from helpers.models.registry import CONTROLS, FEATURE_MODELS, LEDGERS, NETWORKS, SHORT_LEDGER
from helpers.reproduction import ringing
from helpers.reproduction.claims import PC4_FEATURES
from helpers.reproduction.ringing import ABNORMAL, NORMAL
from helpers.study import Study
from helpers.study.experiments import Experiment
from helpers.summaries import audit, description, events, importance, ledger, networks, scores

FLAGS = ("story", "reading", "sequel")
FLAT_SPOTS = "kats__flat_spots"


Checks = Iterator[tuple[str, Any]]  # a finding, and whether it holds


def failed_findings(study: Study, stream: events.Stream) -> dict[str, list[str]]:
    """Return the findings that do not hold, under the flag of the passages that state them.

    `study` must be of Wafer. The ledgers and the networks have flags of their own because
    they vary most between processors.
    """
    if len(study.components().kept) < 5:
        return {flag: ["there are at least five components"] for flag in FLAGS}
    main = chain(_components(study), _comparisons(study), _shortcut(study), _resampling(study))
    return {
        flag: [finding for finding, holds in checks if not holds]
        for flag, checks in zip(
            FLAGS, (main, _ledgers(study), _extensions(study, stream)), strict=True
        )
    }


def _components(study: Study) -> Checks:
    pca = study.components()
    matched = importance.matched_components(study)
    by_name = matched.groupby("name")[["gini", "permutation"]].mean()
    ranked = importance.feature_importances(study)
    shuffled = ranked["permutation"].sort_values(ascending=False)
    between = description.separation(study)
    smoothness = description.correlations(study).loc[pca.leaders("PC1"), pca.leaders("PC1")]
    gini = importance.published_gini(study)
    yield (
        "PC1's leaders are one patch across both sets",
        smoothness.abs().median().median() > 0.8
        and len({describe(column).source for column in smoothness}) == 2,
    )
    yield "PC1 counts for little", gini["PC1"].mean() < 0.1
    yield "later components move up", set(matched.query("name == 'PC6'")["position"]) == {"PC5"}
    yield (
        "the classes differ on PC4 far more than on PC1 or PC2",
        between["PC4"] > 5 * between[["PC1", "PC2"]].max(),
    )
    yield "PC5 is rounding noise", (pca.loadings.loc[pca.noise_columns, "PC5"] ** 2).sum() > 0.95
    yield "PC5 has no corrected counterpart", "PC5" not in by_name.index
    yield "PC4 always ranks first", gini.idxmax(axis=1).eq("PC4").all()
    yield "PC4 is led by its three features", pca.leaders("PC4", 3) == list(PC4_FEATURES)
    yield (
        "flat spots load against the other two",
        (
            pca.loadings.loc[list(PC4_FEATURES[1:]), "PC4"] * pca.loadings.loc[FLAT_SPOTS, "PC4"]
            < 0
        ).all(),
    )
    yield "PC4's match leads by both measures", by_name.idxmax().eq("PC4").all()
    yield "flat spots lead by every measure", ranked.idxmax().eq(FLAT_SPOTS).all()
    yield "shuffling any other feature costs little", shuffled.iloc[1] < shuffled.iloc[0] / 10


def _comparisons(study: Study) -> Checks:
    means = scores.mean_scores(study, [*FEATURE_MODELS, *CONTROLS])
    errors = means["errors"]
    tests = scores.paired(study, scores.HYPOTHESIS_TESTS)
    loss = tests.loc["pca_forest", "feature_forest"]
    weakest = min(benchmark.quoted for benchmark in published.ORIGINAL_BENCHMARKS)
    curve = scores.component_curve(study).mean()
    ranks = scores.against_bakeoff(study, ["published", "pca_forest", "feature_forest"])
    yield (
        "components trail all nine benchmarks",
        100 * means.accuracy[["published", "pca_forest"]].max() < weakest,
    )
    yield (
        "the corrections hardly change accuracy",
        abs(errors.pca_forest / errors.published - 1) < 0.3,
    )
    yield "components lose on every resample", loss["wins"] + loss["ties"] == 0
    yield "the corrected test does not confirm it", not loss["significant"]
    exact = scores.on_first_split(study, scores.HYPOTHESIS_TESTS)
    yield "the exact test does", exact.significant["pca_forest", "feature_forest"]
    others = tests.difference[[("pca_nearest", "feature_nearest"), ("pca_svm", "feature_svm")]]
    yield "PCA costs the other classifiers far less", others.min() > loss["difference"] / 2
    yield "it costs the nearest neighbour next to nothing", others.iloc[0] > -0.001
    yield "features make almost no errors", errors.feature_forest < 2
    yield "error falls most steeply up to four components", curve[4] < curve[3] / 2
    yield (
        "all components are still far worse",
        curve.min() > 10 * (1 - means.accuracy.feature_forest),
    )
    yield "Kats alone matches all features", errors.kats_forest < 2 < errors.catch22_forest
    yield "shuffled labels score at chance", abs(means.balanced_accuracy["shuffled"] - 0.5) < 0.02
    yield (
        "components trail most published classifiers",
        ranks.behind[["published", "pca_forest"]].min() > 30,
    )
    yield "features lead most published classifiers", ranks.ahead["feature_forest"] > 20


def _shortcut(study: Study) -> Checks:
    verdict = audit.verdict(study)
    values = np.stack(list(study.series()))
    normal, abnormal = values[study.codes == NORMAL], values[study.codes == ABNORMAL]
    steps = np.abs(np.diff(normal))
    flat = study.features()[FLAT_SPOTS].groupby(study.codes)
    noise = audit.noise_scores(study)
    faint = audit.at_faintest(noise, "accuracy")
    forest = faint.loc["feature_forest"]
    noisy_runs = study.runs(Experiment("feature_forest", tested_on=ringing.FAINT))
    noisy_flat = study.features(study.settings.method.noise_levels[0])[FLAT_SPOTS]
    balanced = audit.at_faintest(noise).loc["feature_forest"]
    flat_end, swings = (np.diff(one[stretch]) for one, stretch in ringing.close_ups(study).values())
    yield "the plotted Normal series settles", not flat_end[5:].any()
    yield "the plotted Abnormal series rings", (swings[1:8] * swings[:7] < 0).all()
    yield (
        "the noisy stump answers Abnormal",
        np.isclose(
            faint.loc["stump", audit.TESTED_NOISY],
            np.mean(study.codes[study.split(0).test] == ABNORMAL),
        ),
    )
    yield "only Normal series repeat", np.diff(abnormal).all() and (steps == 0).any(axis=2).all()
    yield "flat spots split the classes", flat.max()[ABNORMAL] == 1 < flat.min()[NORMAL]
    yield (
        "the stump takes flat spots and never errs",
        verdict.feature == FLAT_SPOTS and verdict.single_feature_score == 1,
    )
    yield (
        "the faintest noise is far below the sensor's step",
        10 * study.settings.method.noise_levels[0] < steps[steps > 0].min(),
    )
    yield "noise removes every flat spot", noisy_flat.eq(1).all()
    yield (
        "noise costs the feature forest much, but leaves it above chance",
        0.6 < balanced[audit.TESTED_NOISY] < balanced[audit.CLEAN] - 0.05,
    )
    yield (
        "its new errors are Normal wafers",
        all((run.predicted[run.truth == ABNORMAL] == ABNORMAL).mean() > 0.99 for run in noisy_runs),
    )
    yield "retraining recovers most, not all", 0.99 < forest[audit.TRAINED_NOISY] < 0.9995
    found = audit.checked(study)
    yield "hiding the grid costs almost nothing", found["grid"].remaining.value > 0.98
    yield (
        "the checks find the grid and the repeats",
        {one.check for one in found.findings if one.verdict == SHORTCUT} == {"grid", "repeats"},
    )


def _resampling(study: Study) -> Checks:
    shares, edges = ringing.imitations(study), ringing.edges(study)
    rings, called = shares["ring"], shares["called"]
    alike = ringing.treated_alike(study)["balanced_accuracy"]
    retrained = audit.at_faintest(audit.noise_scores(study)).loc["feature_forest"]
    yield "Abnormal edges come earlier", edges[ABNORMAL] < 0.9 * edges[NORMAL]
    yield "most Abnormal series ring", rings[ringing.AS_RECORDED] > 0.5
    yield "the control neither rings nor fools", shares.loc[ringing.CONTROL].max() < 0.1
    yield "the filter makes Normal series ring", rings[[ringing.FILTERED, ringing.BOTH]].min() > 0.5
    yield "squeezing alone does not", rings[ringing.SQUEEZED] < 0.1
    halves = called[[ringing.FILTERED, ringing.SQUEEZED]]
    yield "each half of the imitation fools it in part", halves.between(0.2, 0.9).all()
    yield "the whole imitation passes for Abnormal", called[ringing.BOTH] > 0.9
    yield (
        "treating the classes alike leaves less, but well above chance",
        0.65 < alike < retrained[audit.TRAINED_NOISY] - 0.03,
    )


def _ledgers(study: Study) -> Checks:
    cards = ledger.first_cards(study, "short_ledger", SHORT_LEDGER)
    stretches: dict[int, list[np.ndarray]] = {NORMAL: [], ABNORMAL: []}
    for card in filter(ledger.is_faint, cards):
        stretches[card.curves[0][0]].append(np.diff(card.magnified()[0][1]))
    zigzags = [np.mean(steps[1:] * steps[:-1] < 0) > 0.5 for steps in stretches[ABNORMAL]]
    flat = [not steps.any() for steps in stretches[NORMAL]]
    means = ledger.with_noise(study, LEDGERS)
    yield "many snippets are faint", len(zigzags) + len(flat) > len(cards) / 3
    yield "faint Abnormal snippets often zigzag", sum(zigzags) > len(zigzags) / 3
    yield "faint Normal snippets are often flat", sum(flat) > len(flat) / 3
    forest = ledger.with_noise(study, ["feature_forest"])["faintest"].item()
    yield "the faintest noise harms the ledgers far less", means["faintest"].min() > forest + 0.05
    yield "the strongest harms both", (means["strongest"] < 0.95).all()


def _extensions(study: Study, stream: events.Stream) -> Checks:
    compared = scores.mean_scores(
        study, [*NETWORKS, "feature_forest"], study.settings.slow_resamples
    )["accuracy"]
    noise = audit.noise_scores(study, NETWORKS)
    by_level = noise.pivot_table("accuracy", "model", "noise")
    f1 = events.event_scores(stream.truth, stream.detections)["f1"].unstack()
    ahead = compared[list(NETWORKS)] > networks.forest_without_shortcut(study)
    yield "the perceptron is the weakest network", compared.idxmin() == "perceptron"
    yield "no network matches the feature forest", compared.idxmax() == "feature_forest"
    yield (
        "the networks ignore the noise",
        by_level.sub(by_level[0.0], axis=0).abs().max().max() < 0.001,
    )
    yield "without repeats the FCN alone leads", list(ahead.index[ahead]) == ["fcn"]
    yield "the perceptron underfits", networks.final_losses(study).idxmax().eq("perceptron").all()
    yield "the forest detects best by point", f1["point"].idxmax() == "Feature forest"
    yield "segments score the forest lowest", f1.loc["Feature forest"].idxmin() == "segment"
