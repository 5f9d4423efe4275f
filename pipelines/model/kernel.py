"""Covariance functions. Arrays of rows may have leading batch dimensions."""

from dataclasses import dataclass

import numpy as np

ROUNDING = 0.01  # of the rough shape's peak, so that it has a derivative there


def squared_distances(a: np.ndarray, b: np.ndarray, b_norms: np.ndarray | None = None) -> np.ndarray:
    table = (-2 * a) @ b.swapaxes(-1, -2)
    table += np.square(a).sum(axis=-1)[..., :, None]
    table += (np.square(b).sum(axis=-1) if b_norms is None else b_norms)[..., None, :]
    return np.abs(table, out=table)  # rounding can leave a zero slightly negative


def correlation(shape: str, squared: np.ndarray) -> np.ndarray:
    """Matérn 3/2 (`smooth`), 1/2 (`rough`) or `gaussian` at these squared distances, which it overwrites."""
    if shape == "gaussian":
        return np.exp(-squared)
    if shape == "rough":
        return np.exp(ROUNDING - np.sqrt(squared + ROUNDING**2))
    minus = np.sqrt(squared, out=squared)
    minus *= -(3**0.5)
    near = np.exp(minus)
    near *= np.subtract(1, minus, out=minus)
    return near


def correlation_with_slope(shape: str, squared: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The correlation, and its derivative by the squared distance."""
    if shape == "rough":
        near = correlation(shape, squared)
        return near, -0.5 * near / np.sqrt(squared + ROUNDING**2)
    distance = np.sqrt(3 * squared)
    decay = np.exp(-distance)
    return (1 + distance) * decay, -1.5 * decay


@dataclass(frozen=True)
class Kernel:
    """A sum of terms, plus an offset that all rows share, plus noise that none do."""

    shapes: tuple[str, ...]  # smooth, rough, gaussian or linear
    weights: np.ndarray  # term × feature: inverse length scales
    variances: np.ndarray  # one per term
    offset: float
    noise: float

    def between(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        total = np.full((*a.shape[:-1], b.shape[-2]), self.offset)
        for shape, weights, variance in zip(self.shapes, self.weights, self.variances, strict=True):
            used = np.flatnonzero(weights)
            left, right = a[..., used] * weights[used], b[..., used] * weights[used]
            if shape == "linear":
                total += variance * left @ right.swapaxes(-1, -2)
            else:
                total += variance * correlation(shape, squared_distances(left, right))
        return total

    def among(self, rows: np.ndarray) -> np.ndarray:
        return self.between(rows, rows) + self.noise * np.eye(rows.shape[-2])

    def of_each(self, rows: np.ndarray) -> np.ndarray:
        """The diagonal of `among`."""
        total = np.full(len(rows), self.offset + self.noise)
        for shape, weights, variance in zip(self.shapes, self.weights, self.variances, strict=True):
            total += variance * (np.square(rows * weights).sum(axis=1) if shape == "linear" else 1)
        return total
