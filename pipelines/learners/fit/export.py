"""Which library regressors can be served, and how each becomes a predictor made of arrays.

To serve another, write a function from the fitted regressor to a predictor, and list it in `EXPORTS`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pipelines.learners.fit import tree_export
from pipelines.learners.kernels import Kernel, KernelTerm
from pipelines.learners.predictors import DenseNetwork, KernelExpansion, NearestNeighbours, Predictor

# From a regressor of one target, and the x (rows, features) and y (rows,) that it was fitted to.
Export = Callable[[Any, np.ndarray, np.ndarray], Predictor]


def export_linear(fitted: Any, x: np.ndarray, y: np.ndarray) -> DenseNetwork:
    """Any linear model, from its predictions at the origin and one unit along each feature."""
    features = x.shape[1]
    intercept = np.ravel(fitted.predict(np.zeros((1, features))))
    slopes = np.ravel(fitted.predict(np.eye(features))) - intercept
    return DenseNetwork((slopes[:, None],), (intercept,))


def export_perceptron(fitted: Any, x: np.ndarray, y: np.ndarray) -> DenseNetwork:
    return DenseNetwork(tuple(fitted.coefs_), tuple(fitted.intercepts_))


def export_neighbours(fitted: Any, x: np.ndarray, y: np.ndarray) -> NearestNeighbours:
    powers = {"minkowski": fitted.p, "euclidean": 2, "manhattan": 1}
    if fitted.metric not in powers or fitted.weights not in ("uniform", "distance"):
        raise ValueError("it needs a Minkowski metric, and uniform or distance weights")
    return NearestNeighbours(
        x, y[:, None], fitted.n_neighbors, powers[fitted.metric], fitted.weights == "distance"
    )


def export_kernel_ridge(fitted: Any, x: np.ndarray, y: np.ndarray) -> KernelExpansion:
    return KernelExpansion(_kernel_of(fitted, x), x, fitted.dual_coef_[:, None])


def export_support_vectors(fitted: Any, x: np.ndarray, y: np.ndarray) -> KernelExpansion:
    kernel = _kernel_of(fitted, x)
    return KernelExpansion(kernel, x[fitted.support_], fitted.dual_coef_.T, fitted.intercept_)


def _kernel_of(fitted: Any, x: np.ndarray) -> Kernel:
    features = x.shape[1]
    if fitted.kernel not in ("rbf", "linear"):
        raise ValueError("its kernel must be rbf or linear")
    named_gammas = {None: 1 / features, "auto": 1 / features, "scale": 1 / (features * (x.var() or 1))}
    gamma = named_gammas.get(fitted.gamma, fitted.gamma) if fitted.kernel == "rbf" else 1.0
    term = KernelTerm(fitted.kernel, np.full(features, np.sqrt(gamma)), variance=1.0)
    return Kernel((term,), offset=0.0, noise=0.0)


def on_unscaled_features(expansion: KernelExpansion, scales: np.ndarray) -> KernelExpansion:
    """An expansion that was fitted to x · scales, as one of x. A feature with a scale of 0 is ignored."""
    terms = tuple(
        replace(term, inverse_length_scales=term.inverse_length_scales * scales)
        for term in expansion.kernel.terms
    )
    points = expansion.points / np.where(scales > 0, scales, 1)
    return replace(expansion, kernel=replace(expansion.kernel, terms=terms), points=points)


@dataclass(frozen=True)
class Exportable:
    module: str  # the one to import the class from
    export: Export


# By class name. Forests and single trees are not here: see `AveragedTrees`.
EXPORTS = {
    "GradientBoostingRegressor": Exportable("sklearn.ensemble", tree_export.export_gradient_boosting),
    "HistGradientBoostingRegressor": Exportable("sklearn.ensemble", tree_export.export_histogram_boosting),
    "XGBRegressor": Exportable("xgboost", tree_export.export_xgboost),
    "LGBMRegressor": Exportable("lightgbm", tree_export.export_lightgbm),
    "KernelRidge": Exportable("sklearn.kernel_ridge", export_kernel_ridge),
    "SVR": Exportable("sklearn.svm", export_support_vectors),
    "NuSVR": Exportable("sklearn.svm", export_support_vectors),
    "KNeighborsRegressor": Exportable("sklearn.neighbors", export_neighbours),
    "MLPRegressor": Exportable("sklearn.neural_network", export_perceptron),
    "LinearSVR": Exportable("sklearn.svm", export_linear),
    "PLSRegression": Exportable("sklearn.cross_decomposition", export_linear),
} | dict.fromkeys(
    (
        *("ARDRegression", "BayesianRidge", "ElasticNet", "HuberRegressor", "Lasso", "LassoLars"),
        *("LinearRegression", "QuantileRegressor", "Ridge", "SGDRegressor", "TheilSenRegressor"),
        *("ElasticNetCV", "LassoCV", "RidgeCV"),
    ),
    Exportable("sklearn.linear_model", export_linear),
)
