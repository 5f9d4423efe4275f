"""Searching a learner's settings."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from pipelines.learners.base import Learner, Span
from pipelines.training.recipe import Recipe

Loss = Callable[[Learner], float]


def tune(recipe: Recipe, name: str, loss: Loss) -> Learner:
    """One of the recipe's learners, with the best settings that its tuner finds."""
    learner = recipe.learners[name]
    if recipe.tuner == "sequential":
        return _one_at_a_time(learner, recipe.grids.get(name, {}), cache(loss))
    return _sampled(learner, recipe, cache(loss)) if recipe.trials and learner.space else learner


def _one_at_a_time(learner: Learner, grid: Mapping[str, Sequence[Any]], loss: Loss) -> Learner:
    """Modified SMBO: each setting in turn takes its best value, with the others at their best so far."""
    for setting, values in grid.items():
        options = [learner.model_copy(update={setting: value}) for value in values]
        learner = min(options, key=loss) if len(options) > 1 else options[0]
    return learner


def _sampled(learner: Learner, recipe: Recipe, loss: Loss) -> Learner:
    import optuna

    def attempt(trial: Any) -> float:
        settings = {name: _suggest(trial, name, span) for name, span in learner.space.items()}
        return loss(learner.model_copy(update=settings))

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    with warnings.catch_warnings(action="ignore", category=optuna.exceptions.ExperimentalWarning):
        sampler = (
            optuna.samplers.GPSampler(seed=recipe.seed, n_startup_trials=min(5, recipe.trials))
            if recipe.tuner == "bayesian"
            # With one objective, NSGA-II is a plain genetic algorithm. The rates are the perovskite paper's.
            else optuna.samplers.NSGAIISampler(
                population_size=recipe.population, crossover_prob=0.7, mutation_prob=0.3, seed=recipe.seed
            )
        )
    search = optuna.create_study(sampler=sampler)
    search.optimize(attempt, n_trials=recipe.trials)
    return min(
        learner, learner.model_copy(update=search.best_params), key=loss
    )  # the stated ones may be best


def _suggest(trial: Any, name: str, span: Span) -> float:
    suggest = trial.suggest_int if isinstance(span.low, int) else trial.suggest_float
    return suggest(name, span.low, span.high, log=span.log)
