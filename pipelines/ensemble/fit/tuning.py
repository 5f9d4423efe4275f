"""Searching a learner's settings."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from pipelines.learners.fit.catalogue import SearchRange, library_settings, preset_named
from pipelines.learners.fit.learner import Learner
from pipelines.recipe import RANDOM_TRIALS, Recipe

Loss = Callable[[Learner], float]


def tune(recipe: Recipe, name: str, loss: Loss) -> Learner:
    """One of the recipe's learners, with the best settings that its tuner finds."""
    learner = recipe.learners[name]
    if recipe.tuner == "sequential":
        return _coordinate_search(name, learner, recipe.grids.get(name, {}), cache(loss))
    ranges = preset_named(name).search
    if not recipe.trials or not ranges:
        return learner
    return _sampled_search(learner, ranges, recipe, cache(loss))


def _coordinate_search(name: str, learner: Learner, grid: Mapping[str, Sequence[Any]], loss: Loss) -> Learner:
    """The OCM paper's modified SMBO: each setting in turn takes its best value, given those before it."""
    for setting, values in grid.items():
        options = [learner.with_settings(**library_settings(name, {setting: value})) for value in values]
        learner = min(options, key=loss) if len(options) > 1 else options[0]
    return learner


def _sampled_search(
    learner: Learner, ranges: Mapping[str, SearchRange], recipe: Recipe, loss: Loss
) -> Learner:
    """The best of Optuna's trials and the stated settings."""
    import optuna

    def objective(trial: optuna.Trial) -> float:
        settings = {name: _suggest(trial, name, search_range) for name, search_range in ranges.items()}
        return loss(learner.with_settings(**settings))

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    search = optuna.create_study(sampler=_sampler(recipe))
    search.optimize(objective, n_trials=recipe.trials)
    return min(learner, learner.with_settings(**search.best_params), key=loss)


def _sampler(recipe: Recipe) -> Any:
    import optuna

    with warnings.catch_warnings(action="ignore", category=optuna.exceptions.ExperimentalWarning):
        if recipe.tuner == "bayesian":
            random_trials = min(RANDOM_TRIALS, recipe.trials)
            return optuna.samplers.GPSampler(seed=recipe.seed, n_startup_trials=random_trials)
        # With one objective, NSGA-II is a plain genetic algorithm. The rates are the perovskite paper's.
        return optuna.samplers.NSGAIISampler(
            population_size=recipe.population, crossover_prob=0.7, mutation_prob=0.3, seed=recipe.seed
        )


def _suggest(trial: Any, name: str, search_range: SearchRange) -> float:
    suggest = trial.suggest_int if isinstance(search_range.low, int) else trial.suggest_float
    return suggest(name, search_range.low, search_range.high, log=search_range.log)
