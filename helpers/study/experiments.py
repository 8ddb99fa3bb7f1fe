"""Descriptions of what to fit and what to read off it. `tasks` turns them into work."""

from dataclasses import dataclass, replace

from helpers.models.registry import model_named
from helpers.settings import Settings
from helpers.study.perturbations import Perturbation


@dataclass(frozen=True)
class Experiment:
    """A registered model, and what is varied around it."""

    model: str
    # These change the fit.
    trained_on: Perturbation | None = None  # and tested on, unless `tested_on` says otherwise
    components: int | None = None  # in place of the share of variance
    learning_curve: bool = False  # fit on part of the training rows and watch the rest
    # These only read it, so experiments that differ in them alone share their fits.
    tested_on: Perturbation | None = None
    importances: bool = False

    @property
    def fit(self) -> "Experiment":
        return replace(self, tested_on=None, importances=False)

    def resamples(self, settings: Settings) -> int:
        """Return on how many of the first resamples this runs."""
        model = model_named(self.model)
        alone = getattr(settings, model.resamples)
        if self == Experiment(self.model):
            return alone
        return 1 if self.learning_curve else min(alone, getattr(settings, model.varied_resamples))
