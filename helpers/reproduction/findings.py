"""Each conclusion about Wafer that the book puts in words, as a check on the results.

A Wafer passage is printed only when its checks hold, and a test requires that they all do.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from helpers import published
from helpers.features.glossary import describe
from helpers.models.registry import CONTROLS, FEATURE_MODELS, LEDGERS, NETWORKS, SHORT_LEDGER
from helpers.reproduction.claims import PC4_FEATURES
from helpers.study import Study
from helpers.summaries import audit, description, events, importance, ledger, networks, scores

FLAGS = ("story", "reading", "sequel")
FLAT_SPOTS = "kats__flat_spots"
NORMAL, ABNORMAL = 0, 1


Checks = Iterator[tuple[str, Any]]  # a finding, and whether it holds


def failed_findings(study: Study, stream: events.Stream) -> dict[str, list[str]]:
    """Return the findings that do not hold, under the flag of the passages that state them.

    `study` must be of Wafer. The ledgers and the networks have flags of their own because
    they vary most between processors.
    """
    if len(study.components().kept) < 5:
        return {flag: ["there are at least five components"] for flag in FLAGS}
    main = chain(_components(study), _comparisons(study), _shortcut(study))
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
    yield "PCA costs the other classifiers far less", others.min() > loss["difference"] / 3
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
    texture = audit.texture(study).groupby("code")
    flat = study.features()[FLAT_SPOTS].groupby(study.codes)
    noise = audit.noise_scores(study)
    faint = audit.at_faintest(noise, "accuracy")
    forest = faint.loc["feature_forest"]
    retrained = noise[
        (noise["model"] == "feature_forest") & (noise["condition"] == audit.TRAINED_NOISY)
    ]
    noisy_flat = study.features(study.settings.method.noise_levels[0])[FLAT_SPOTS]
    balanced = audit.at_faintest(noise).loc["pca_forest"]
    flat_end, ringing = (np.diff(one[stretch]) for one, stretch in audit.close_ups(study).values())
    yield "the plotted Normal series settles", not flat_end[5:].any()
    yield "the plotted Abnormal series rings", (ringing[1:8] * ringing[:7] < 0).all()
    yield (
        "its first swings exceed the strongest noise",
        np.abs(ringing[:3]).min() > 5 * study.settings.method.noise_levels[-1],
    )
    yield (
        "PC4's other leaders come next alone",
        set(audit.screen(study).columns[:3]) == set(PC4_FEATURES),
    )
    yield (
        "the noisy stump answers Abnormal",
        np.isclose(
            faint.loc["stump", audit.TESTED_NOISY],
            np.mean(study.codes[study.split(0).test] == ABNORMAL),
        ),
    )
    yield (
        "retraining lowers the components' balanced accuracy",
        balanced[audit.TRAINED_NOISY] < balanced[audit.TESTED_NOISY],
    )
    yield "retraining raises their accuracy", faint.loc["pca_forest"].idxmin() == audit.TESTED_NOISY
    yield (
        "only Normal series repeat",
        texture.repeats.max()[ABNORMAL] == 0 < texture.repeats.min()[NORMAL],
    )
    jittered = audit.texture(study, study.settings.method.noise_levels[0]).groupby("code")
    yield "most Abnormal series ring", texture.rings.mean()[ABNORMAL] > 0.5
    yield "few Normal series do, even with noise", jittered.rings.mean()[NORMAL] < 0.1
    yield "flat spots split the classes", flat.max()[ABNORMAL] == 1 < flat.min()[NORMAL]
    yield (
        "the stump takes flat spots and never errs",
        verdict.feature == FLAT_SPOTS and verdict.single_feature_score == 1,
    )
    yield (
        "the faintest noise is far below the sensor's step",
        10 * study.settings.method.noise_levels[0] < texture.smallest_step.min()[NORMAL],
    )
    yield "noise removes every flat spot", noisy_flat.eq(1).all()
    yield (
        "the feature forest collapses",
        verdict.shortcut and forest[audit.TESTED_NOISY] < (study.codes == NORMAL).mean(),
    )
    yield "the component forest falls less", faint[audit.TESTED_NOISY].idxmax() == "pca_forest"
    yield "retraining recovers most, not all", 0.99 < forest[audit.TRAINED_NOISY] < 0.999
    yield (
        "more noise costs the retrained forest little",
        retrained.groupby("noise").accuracy.mean().min() > 0.99,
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
    yield "noise harms both ledgers", (means["noisy"] < means["balanced_accuracy"]).all()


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
