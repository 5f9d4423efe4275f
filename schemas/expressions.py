"""Formulas in study declarations: arithmetic and comparisons on columns, parsed and never run as code."""

import ast
import math
import operator
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from typing import Any, Literal, NamedTuple

import numpy as np
from simpleeval import SimpleEval

from schemas.errors import CatalitError

ValueType = Literal["number", "text", "condition"]


class Function(NamedTuple):
    """A function that formulas may call, with the number of arguments that it takes."""

    compute: Callable[..., Any]
    fewest_arguments: int = 1
    most_arguments: float = 1


def _log(values: np.ndarray, base: float | None = None) -> np.ndarray:
    return np.log(values) if base is None else np.log(values) / np.log(base)


def _missing(values: np.ndarray) -> np.ndarray:
    return np.isnan(values) if values.dtype.kind == "f" else values == ""


FUNCTIONS = {
    "abs": Function(np.abs),
    "exp": Function(np.exp),
    "log": Function(_log, most_arguments=2),
    "sqrt": Function(np.sqrt),
    # NumPy's own would take a third argument as the array to overwrite.
    "min": Function(lambda *values: reduce(np.minimum, values), 2, math.inf),
    "max": Function(lambda *values: reduce(np.maximum, values), 2, math.inf),
    "missing": Function(_missing),
}
_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: lambda left, right: np.add(left, right, dtype=float),
    ast.Sub: lambda left, right: np.subtract(left, right, dtype=float),
    ast.Mult: lambda left, right: np.multiply(left, right, dtype=float),
    ast.Div: np.divide,
    ast.Pow: np.float_power,
    ast.USub: lambda values: np.negative(values, dtype=float),
}
_LOGIC: dict[type, Callable[..., Any]] = {
    ast.BitAnd: np.logical_and,
    ast.BitOr: np.logical_or,
    ast.Invert: np.logical_not,
}
_EQUALITY: dict[type, Callable[..., Any]] = {ast.Eq: operator.eq, ast.NotEq: operator.ne}
_ORDER: dict[type, Callable[..., Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
OPERATORS = _ARITHMETIC | _LOGIC | _EQUALITY | _ORDER
_STRUCTURE = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Name, ast.Load, ast.Constant)
_COMPUTE = {name: function.compute for name, function in FUNCTIONS.items()}


@lru_cache(maxsize=1024)
def _parse(formula: str) -> ast.expr:
    """A formula's syntax tree, if it holds only the operators and functions that are allowed."""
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


def type_of(formula: str, fields: Mapping[str, ValueType]) -> ValueType:
    """What a formula gives for fields of these types. One whose parts do not fit together is refused."""
    try:
        return _type_of(_parse(formula), fields)
    except TypeError as error:
        raise CatalitError(f'in "{formula}", {error}') from None


def _type_of(node: ast.expr, fields: Mapping[str, ValueType]) -> ValueType:
    """What one node of a formula gives. It raises `TypeError` where the parts do not fit together."""
    match node:
        case ast.Name(id=name) if name in fields:
            return fields[name]
        case ast.Constant(value=str()):
            return "text"
        case ast.Constant(value=bool()):
            return "condition"
        case ast.Constant(value=int() | float() as number) if number <= sys.float_info.max:
            return "number"
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return _type_of_call(name, arguments, fields)
        case ast.UnaryOp(op=operation, operand=operand):
            return _type_of_operation(operation, [operand], fields)
        case ast.BinOp(op=operation, left=left, right=right):
            return _type_of_operation(operation, [left, right], fields)
        case ast.Compare(ops=[comparison], left=left, comparators=[right]):
            are_text = {_type_of(side, fields) == "text" for side in (left, right)}
            if are_text != {True} or type(comparison) in _ORDER:
                _require_numbers([left, right], fields)
            return "condition"
    raise TypeError(f"{ast.unparse(node)} is neither a field, a number nor text in quotation marks")


def _type_of_call(name: str, arguments: list[ast.expr], fields: Mapping[str, ValueType]) -> ValueType:
    function = FUNCTIONS[name]
    if not function.fewest_arguments <= len(arguments) <= function.most_arguments:
        raise TypeError(f"{name} cannot take {len(arguments)} argument{'s' * (len(arguments) != 1)}")
    if name != "missing":
        _require_numbers(arguments, fields)
        return "number"
    if not names_in(ast.unparse(arguments[0])) or _type_of(arguments[0], fields) == "condition":
        raise TypeError("missing takes a field")
    return "condition"


def _type_of_operation(
    operation: ast.AST, operands: list[ast.expr], fields: Mapping[str, ValueType]
) -> ValueType:
    if type(operation) in _ARITHMETIC:
        _require_numbers(operands, fields)
        return "number"
    if any(_type_of(operand, fields) != "condition" for operand in operands):
        raise TypeError("&, | and ~ work on comparisons; put each in brackets, as in (a > 1) & (b < 2)")
    return "condition"


def _require_numbers(operands: list[ast.expr], fields: Mapping[str, ValueType]) -> None:
    """Refuse an operand that is text. A condition passes, as it counts as 0 or 1."""
    for operand in operands:
        if _type_of(operand, fields) == "text":
            raise TypeError(
                f"{ast.unparse(operand)} is text, which can only be compared with other text, by == or !="
            )


def evaluate(formula: str, columns: Mapping[str, np.ndarray]) -> np.ndarray:
    """A formula's value for each row of `columns`, which are (rows,) by field.

    An unknown number is NaN and unknown text is empty, so `<` and `>` on it fail.
    """
    evaluator = SimpleEval(operators=OPERATORS, functions=_COMPUTE, names=dict(columns))
    with np.errstate(all="ignore"):
        return np.asarray(evaluator.eval(formula, previously_parsed=_parse(formula)))
