"""Searching a learner's settings."""

import warnings
from collections.abc import Callable
from typing import Any

from pipelines.learners.base import Learner, Span


def tune_bayesian(learner: Learner, loss: Callable[[Learner], float], trials: int, seed: int) -> Learner:
    """The best of `trials` settings in the learner's space, proposed by a Gaussian process."""
    if not trials or not learner.space:
        return learner
    import optuna

    def attempt(trial: Any) -> float:
        settings = {name: _suggest(trial, name, span) for name, span in learner.space.items()}
        return loss(learner.model_copy(update=settings))

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    with warnings.catch_warnings(action="ignore", category=optuna.exceptions.ExperimentalWarning):
        search = optuna.create_study(
            sampler=optuna.samplers.GPSampler(seed=seed, n_startup_trials=min(5, trials))
        )
    search.optimize(attempt, n_trials=trials)
    return learner.model_copy(update=search.best_params)


def _suggest(trial: Any, name: str, span: Span) -> float:
    suggest = trial.suggest_int if isinstance(span.low, int) else trial.suggest_float
    return suggest(name, span.low, span.high, log=span.log)
