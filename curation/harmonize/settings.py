"""Inputs as they are typed after an option."""

from collections.abc import Mapping

from curation.harmonize.headers import Headers
from curation.harmonize.values import MissingUnit, read_value
from schemas.errors import CatalitError
from schemas.study import Study


def read_settings(study: Study, given: Mapping[str, str]) -> dict[str, float | str | None]:
    """Settings such as {"gap": "0.25 cm"}, in the study's names and units. None is an unknown value."""
    headers = Headers(study)
    settings: dict[str, float | str | None] = {}
    for header, text in given.items():
        # A bare symbol, as in "T=700 °C", is told by the unit of its value.
        meaning = headers.match(header) or headers.match(f"{header} ({text.lstrip('+-.,0123456789 ')})")
        if meaning is None or meaning.fault or meaning.name not in study.inputs:
            raise CatalitError(f'"{header}" is not an input; {study.name} has {", ".join(study.inputs)}')
        if meaning.name in settings:
            raise CatalitError(f"{meaning.name} is given twice; keep one")
        try:
            reading = read_value(headers, meaning, text.strip(), None if "," in text else ".")
        except MissingUnit:
            unit = study.fields[meaning.name].unit
            raise CatalitError(f'"{header}={text}" needs a unit, such as {unit}') from None
        except CatalitError as error:
            raise CatalitError(f'{meaning.name} "{text}" {error}') from None
        if reading.bound:
            raise CatalitError(f'{meaning.name} "{text}" is a bound, not a value')
        settings[meaning.name] = reading.value
    return settings
