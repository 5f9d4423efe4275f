"""Regressors of scikit-learn, XGBoost and LightGBM as learners. Their settings go to the library as given."""

import importlib
import warnings
from typing import Any

import numpy as np
import pydantic

from pipelines.learners.fit.export import EXPORTS, on_unscaled_features
from pipelines.learners.fit.learner import DesignMatrix, Learner
from pipelines.learners.fit.tree_export import with_constant
from pipelines.learners.predictors import KernelExpansion, PerTarget, Predictor, TreeEnsemble
from schemas.errors import CatalitError

BOOSTED_TREES = (
    "GradientBoostingRegressor",
    "HistGradientBoostingRegressor",
    "XGBRegressor",
    "LGBMRegressor",
)
KERNEL_MACHINES = ("KernelRidge", "SVR", "NuSVR")
MOST_KERNEL_ROWS = 15_000  # a kernel machine's memory grows with their square
# What a library needs to be silent and repeatable. A recipe may say otherwise.
_QUIET = {"LGBMRegressor": {"verbose": -1, "force_col_wise": True, "deterministic": True}}


class LibraryRegressor(Learner):
    """A regressor of one target at a time, named by its class. Every other key is one of its settings."""

    model_config = pydantic.ConfigDict(extra="allow")

    estimator: str

    @property
    def library(self) -> str:
        return EXPORTS[self.estimator].module

    @property
    def settings(self) -> dict[str, Any]:
        """Those that go to the library."""
        return dict(self.model_extra or {})

    def unknown_settings(self) -> list[str]:
        """The keys that its library does not know. XGBoost and LightGBM would ignore them in silence."""
        return sorted(self.settings.keys() - self.unfitted(seed=0, settings={}).get_params().keys())

    def unfitted(self, seed: int, settings: dict[str, Any]) -> Any:
        """The library's regressor with these settings."""
        regressor = getattr(importlib.import_module(self.library), self.estimator)()
        # Folds run side by side, and a library's own threads only slow them.
        common = {"random_state": seed, "n_jobs": 1}
        common = {name: value for name, value in common.items() if name in regressor.get_params()}
        return regressor.set_params(**common | _QUIET.get(self.estimator, {}) | settings)

    def _fitted(self, seed: int, settings: dict[str, Any], *arrays: np.ndarray) -> Any:
        regressor = self.unfitted(seed, settings)
        try:
            return regressor.fit(*arrays)
        except Exception as error:  # each library has its own kinds
            raise CatalitError(f"{self.estimator} could not be fitted: {error}") from error

    def fit(self, design: DesignMatrix, seed: int) -> PerTarget:
        return PerTarget(tuple(self._fit_target(design.x, y, seed) for y in design.y.T))

    def _fit_target(self, x: np.ndarray, y: np.ndarray, seed: int) -> Predictor:
        settings = self.settings
        if "n_neighbors" in settings:
            settings["n_neighbors"] = min(settings["n_neighbors"], len(x))
        return self._exported(self._fitted(seed, settings, x, y), x, y)

    def _exported(self, fitted: Any, x: np.ndarray, y: np.ndarray) -> Predictor:
        """The arrays of a fitted regressor, once they have been seen to predict as it does."""
        # Mixtures of rows, so that no two neighbours tie, and in the precision that trees compare in.
        mixtures = np.random.default_rng(0).dirichlet(np.full(min(len(x), 64), 0.05), 32)
        probes = (mixtures @ x[:64]).astype(np.float32).astype(x.dtype)
        try:
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                predictor = EXPORTS[self.estimator].export(fitted, x, y)
                expected = np.ravel(fitted.predict(probes))
            difference = np.abs(predictor.predict(probes).mean.ravel() - expected)
            if np.median(difference) > 1e-4:
                raise ValueError("as arrays it would not predict as its library does")
        except (KeyError, ValueError) as error:
            raise CatalitError(f"{self.estimator} cannot be served with {self.settings}: {error}") from None
        return predictor


class BoostedTrees(LibraryRegressor):
    """Grown in single precision, as they are served, so that every row takes the same branch in both."""

    def fit(self, design: DesignMatrix, seed: int) -> PerTarget:
        x = design.x.astype(np.float32)
        predictors = []
        for y, mean in zip(design.y.T, design.y.mean(axis=0), strict=True):
            trees = self._fit_target(x, y - mean, seed)
            assert isinstance(trees, TreeEnsemble)
            predictors.append(with_constant(trees, mean))
        return PerTarget(tuple(predictors))


class KernelMachine(LibraryRegressor):
    """Kernel ridge or support vector regression, on features of unit variance."""

    def _fit_target(self, x: np.ndarray, y: np.ndarray, seed: int) -> KernelExpansion:
        if len(x) > MOST_KERNEL_ROWS:
            raise CatalitError(f"{self.estimator} takes at most {MOST_KERNEL_ROWS:,} records; use a process")
        scales = 1 / np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)
        expansion = super()._fit_target(x * scales, y, seed)
        assert isinstance(expansion, KernelExpansion)
        return on_unscaled_features(expansion, scales)
