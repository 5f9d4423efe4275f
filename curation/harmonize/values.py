"""One cell as the value of one field."""

import re
from dataclasses import dataclass

from curation.harmonize.cells import Quantity, is_blank, parse_quantity, without_footnote
from curation.harmonize.headers import Headers, Meaning, key
from curation.harmonize.record import Step
from curation.readers.table import Cell, Decimal, text_of
from schemas.chemistry.composition import NOTHING
from schemas.errors import CatalitError
from schemas.study import LARGEST, Field
from schemas.units import Conversion, plain_text


class MissingUnit(CatalitError):
    """A fault of the column more than of the cell."""


@dataclass(frozen=True)
class Value:
    value: float | str | None = None
    steps: tuple[Step, ...] = ()
    conversion: Conversion | None = None
    bound: bool = False


def named_value(field: Field, text: str) -> tuple[float, str] | None:
    """The value that a material's name stands for, if it names just one, and how to say so."""
    found = {
        value
        for name, value in field.named_values.items()
        if re.search(rf"(?i)(?<![\w/-]){re.escape(name)}(?![\w/-])", plain_text(text))
    }
    if len(found) != 1:
        return None
    return min(found), f'"{text}" is taken to have a {field.label.lower()} of {min(found):g}'


def _steps(name: str, field: Field, quantity: Quantity, unit: str, convert: Conversion) -> tuple[Step, ...]:
    steps = []
    if (convert.scale, convert.offset) != (1, 0):
        detail = f"{quantity.value:g} {unit} is {convert(quantity.value):g} {field.unit}"
        steps.append(Step(name, "converted", detail.rstrip()))
    if convert.state_assumed:
        steps.append(Step(name, "assumed", f"{unit} refers to 0 °C and 1 atm (22.414 L/mol)"))
    if quantity.uncertainty:
        steps.append(Step(name, "qualified", f"uncertainty {quantity.uncertainty}"))
    if quantity.approximate:
        steps.append(Step(name, "qualified", "approximate"))
    return tuple(steps)


def _number(headers: Headers, meaning: Meaning, cell: Cell, decimal: Decimal | None) -> Value:
    name, field = meaning.name, headers.study.fields[meaning.name]
    text = text_of(cell)
    if (
        field.named_values
        and not re.search(r"\b\d", plain_text(text))
        and (named := named_value(field, text))
    ):
        return Value(named[0], (Step(name, "assumed", named[1]),))
    quantity = parse_quantity(
        cell, decimal, ratio=not field.unit and field.max is None and not field.named_values
    )
    if quantity is None:
        return Value()
    if quantity.bound:
        return Value(steps=(Step(name, "qualified", f'"{text}" is a bound'),), bound=True)
    unit = quantity.unit or meaning.unit
    relative = quantity.uncertainty.endswith("%") and quantity.unit == "%" and not headers.suits(name, "%")
    if relative or named_value(field, quantity.unit):  # as in "30 ± 5%" under "Power (W)", and "3.8 (quartz)"
        unit = meaning.unit
    if unit is None and field.unit:
        raise MissingUnit
    try:
        convert = Conversion() if unit is None else headers.convert(name, unit)
    except CatalitError as error:
        raise CatalitError(f"has the wrong unit: {error}; give it in {field.unit or 'no unit'}") from None
    if quantity.value and not 1 / LARGEST < abs(quantity.value) < LARGEST:
        raise CatalitError("is too large or too small to be a measurement")
    if fault := field.fault(convert(quantity.value)):
        raise CatalitError(f"is impossible: it {fault}; check the value and its unit")
    return Value(convert(quantity.value), _steps(name, field, quantity, unit or "", convert), convert)


def _category(field: Field, cell: Cell) -> str | None:
    text = without_footnote(text_of(cell))
    spellings = {key(choice): choice for choice in (NOTHING, *field.choices)}
    spellings |= {key(spelling): meant for spelling, meant in field.spellings.items()}
    if key(text) not in spellings and is_blank(text_of(cell)):
        return None
    text = spellings.get(key(text), text)
    if field.choices and text not in field.choices:
        raise CatalitError(f"is not one of {', '.join(field.choices)}")
    return text


def read_value(headers: Headers, meaning: Meaning, cell: Cell, decimal: Decimal | None) -> Value:
    """A refusal's message reads on from the cell's text."""
    field = headers.study.fields[meaning.name]
    if field.type == "number":
        return _number(headers, meaning, cell, decimal)
    if field.type == "category":
        return Value(_category(field, cell))
    if is_blank(cell):
        return Value()
    return Value(" ".join(text_of(cell).split()))
