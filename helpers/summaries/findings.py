"""Each conclusion about Wafer that the book puts in words, as a check on the results.

The Wafer passages are printed only when every check holds, and a test requires that they do.
"""

import numpy as np

from helpers import experiments, published
from helpers.features.glossary import describe
from helpers.study import Study
from helpers.summaries import audit, description, events, importance, networks, scores
from helpers.summaries.claims import PC4_FEATURES

FLAT_SPOTS = "kats__flat_spots"
NORMAL, ABNORMAL = 0, 1


def findings(study: Study) -> dict[str, bool]:
    """Return whether each finding holds. `study` must be of Wafer."""
    if len(study.components().kept) < 5:
        return {"there are at least five components": False}
    checks = _components(study) | _comparisons(study) | _shortcut(study) | _extensions(study)
    return {finding: bool(holds) for finding, holds in checks.items()}


def _components(study: Study) -> dict[str, bool]:
    pca = study.components()
    matched = importance.matched_components(study)
    by_name = matched.groupby("name")[["gini", "permutation"]].mean()
    ranked = importance.feature_importances(study)
    shuffled = ranked["permutation"].sort_values(ascending=False)
    between = pca.scores.groupby(study.codes).transform("mean").var() / pca.scores.var()
    smoothness = description.correlations(study).loc[pca.leaders("PC1"), pca.leaders("PC1")]
    gini = importance.published_gini(study)
    return {
        "PC1's leaders are one patch across both sets": smoothness.abs().median().median() > 0.8
        and len({describe(column).source for column in smoothness}) == 2,
        "PC1 counts for little": gini["PC1"].mean() < 0.1,
        "later components move up": set(matched.query("name == 'PC6'")["position"]) == {"PC5"},
        "the classes differ on PC4 far more than on PC1 or PC2": between["PC4"]
        > 5 * between[["PC1", "PC2"]].max(),
        "PC5 is rounding noise": (pca.loadings.loc[pca.noise_columns, "PC5"] ** 2).sum() > 0.95,
        "PC5 has no corrected counterpart": "PC5" not in by_name.index,
        "PC4 always ranks first": gini.idxmax(axis=1).eq("PC4").all(),
        "PC4 is led by its three features": pca.leaders("PC4", 3) == list(PC4_FEATURES),
        "flat spots load against the other two": (
            pca.loadings.loc[list(PC4_FEATURES[1:]), "PC4"] * pca.loadings.loc[FLAT_SPOTS, "PC4"]
            < 0
        ).all(),
        "PC4's match leads by both measures": by_name.idxmax().eq("PC4").all(),
        "flat spots lead by every measure": ranked.idxmax().eq(FLAT_SPOTS).all(),
        "shuffling any other feature costs little": shuffled.iloc[1] < shuffled.iloc[0] / 10,
    }


def _comparisons(study: Study) -> dict[str, bool]:
    means = scores.mean_scores(study, [*experiments.FEATURE_MODELS, *experiments.CONTROLS])
    errors = means["errors"]
    tests = scores.paired(study, scores.HYPOTHESIS_TESTS)
    loss = tests.loc["pca_forest", "feature_forest"]
    weakest = min(benchmark.quoted for benchmark in published.ORIGINAL_BENCHMARKS)
    curve = scores.component_curve(study).mean()
    ranks = scores.against_bakeoff(study, ["published", "pca_forest", "feature_forest"])
    return {
        "components trail all nine benchmarks": 100
        * means.accuracy[["published", "pca_forest"]].max()
        < weakest,
        "the corrections hardly change accuracy": abs(errors.pca_forest / errors.published - 1)
        < 0.3,
        "components lose on every resample": loss["wins"] + loss["ties"] == 0,
        "the corrected test does not confirm it": not loss["significant"],
        "features make almost no errors": errors.feature_forest < 2,
        "error falls most steeply up to four components": curve[4] < curve[3] / 2,
        "all components are still far worse": curve.min()
        > 10 * (1 - means.accuracy.feature_forest),
        "Kats alone matches all features": errors.kats_forest < 2 < errors.catch22_forest,
        "shuffled labels score at chance": abs(means.balanced_accuracy["shuffled"] - 0.5) < 0.02,
        "components trail most published classifiers": ranks.behind[
            ["published", "pca_forest"]
        ].min()
        > 30,
        "features lead most published classifiers": ranks.ahead["feature_forest"] > 20,
    }


def _shortcut(study: Study) -> dict[str, bool]:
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
    return {
        "the plotted Normal series settles": not flat_end[5:].any(),
        "the plotted Abnormal series rings": (ringing[1:8] * ringing[:7] < 0).all(),
        "its first swings exceed the strongest noise": np.abs(ringing[:3]).min()
        > 5 * study.settings.method.noise_levels[-1],
        "PC4's other leaders come next alone": set(audit.screen(study).columns[:3])
        == set(PC4_FEATURES),
        "the noisy stump answers Abnormal": np.isclose(
            faint.loc["stump", audit.TESTED_NOISY],
            np.mean(study.codes[study.split(0).test] == ABNORMAL),
        ),
        "retraining lowers the components' balanced accuracy": balanced[audit.TRAINED_NOISY]
        < balanced[audit.TESTED_NOISY],
        "retraining raises their accuracy": faint.loc["pca_forest"].idxmin() == audit.TESTED_NOISY,
        "only Normal series repeat": texture.repeats.max()[ABNORMAL]
        == 0
        < texture.repeats.min()[NORMAL],
        "Abnormal series zigzag": texture.zigzag.median()[ABNORMAL]
        > 2 * texture.zigzag.median()[NORMAL],
        "flat spots split the classes": flat.max()[ABNORMAL] == 1 < flat.min()[NORMAL],
        "the stump takes flat spots and never errs": verdict.feature == FLAT_SPOTS
        and verdict.single_feature_score == 1,
        "the faintest noise is far below the sensor's step": 10
        * study.settings.method.noise_levels[0]
        < texture.smallest_step.min()[NORMAL],
        "noise removes every flat spot": noisy_flat.eq(1).all(),
        "the feature forest collapses": verdict.shortcut
        and forest[audit.TESTED_NOISY] < (study.codes == NORMAL).mean(),
        "the component forest falls less": faint[audit.TESTED_NOISY].idxmax() == "pca_forest",
        "retraining recovers most, not all": 0.99 < forest[audit.TRAINED_NOISY] < 0.999,
        "more noise costs the retrained forest little": retrained.groupby("noise")
        .accuracy.mean()
        .min()
        > 0.99,
    }


def _extensions(study: Study) -> dict[str, bool]:
    compared = networks.comparison(study, [*experiments.NETWORKS, "feature_forest"])["accuracy"]
    noise = audit.noise_scores(study, experiments.NETWORKS)
    by_level = noise.pivot_table("accuracy", "model", "noise")
    stream = study.stream()
    f1 = events.event_scores(stream.truth, stream.detections)["f1"].unstack()
    ahead = compared[list(experiments.NETWORKS)] > networks.forest_without_shortcut(study)
    return {
        "the perceptron is the weakest network": compared.idxmin() == "perceptron",
        "no network matches the feature forest": compared.idxmax() == "feature_forest",
        "the networks ignore the noise": by_level.sub(by_level[0.0], axis=0).abs().max().max()
        < 1e-3,
        "without repeats the FCN alone leads": list(ahead.index[ahead]) == ["fcn"],
        "the perceptron underfits": networks.final_losses(study).idxmax().eq("perceptron").all(),
        "the FCN's evidence is widespread": networks.supporting_share(study) > 0.7,
        "the forest detects best by point": f1["point"].idxmax() == "Feature forest",
        "segments score the forest lowest": f1.loc["Feature forest"].idxmin() == "segment",
    }
