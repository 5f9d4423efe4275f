"""Formulas in study declarations: arithmetic and comparisons on columns, parsed and never run as code."""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from simpleeval import SimpleEval

from schemas.errors import CatalitError

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "min": np.minimum,
    "max": np.maximum,
    "missing": lambda values: np.isnan(values) if values.dtype.kind == "f" else values == "",
}
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.float_power,
    ast.USub: operator.neg,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.Invert: operator.invert,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_STRUCTURE = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Name, ast.Load, ast.Constant)


@lru_cache(maxsize=1024)
def _parse(formula: str) -> ast.expr:
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except SyntaxError as error:
        raise CatalitError(f'"{formula}" is not a formula: {error.msg}') from None
    for node in ast.walk(tree):
        unknown_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") not in FUNCTIONS
        chained = isinstance(node, ast.Compare) and len(node.ops) > 1
        if unknown_call or chained or not isinstance(node, (*_STRUCTURE, *OPERATORS)):
            raise CatalitError(
                f'"{formula}" is not a formula: use + - * / **, the functions {", ".join(FUNCTIONS)}, '
                "and single comparisons in brackets joined by & or |"
            )
    return tree


@lru_cache(maxsize=1024)
def names_in(formula: str) -> frozenset[str]:
    """The fields that a formula reads."""
    names = {node.id for node in ast.walk(_parse(formula)) if isinstance(node, ast.Name)}
    return frozenset(names - FUNCTIONS.keys())


def evaluate(formula: str, columns: Mapping[str, np.ndarray]) -> np.ndarray:
    """One value per row. An unknown number is NaN and unknown text is empty, so `<` and `>` on it fail."""
    evaluator = SimpleEval(operators=OPERATORS, functions=FUNCTIONS, names=dict(columns))
    with np.errstate(all="ignore"):
        return np.asarray(evaluator.eval(formula, previously_parsed=_parse(formula)))
