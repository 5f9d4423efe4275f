"""One spelling for each category of a study."""

import re
from collections import Counter

from curation.harmonize.record import Record, Step
from schemas.chemistry.composition import ELEMENTS
from schemas.study import Study


def _is_formula(text: str) -> bool:
    symbols = re.findall("[A-Z][a-z]?", text)
    return bool(re.fullmatch(r"(?:[A-Z][a-z]?[\d.]*)+", text)) and all(
        symbol in ELEMENTS for symbol in symbols
    )


def unify(study: Study, records: list[Record]) -> None:
    """Spellings that differ in case become the commonest one. Two formulas, as Co and CO, stay apart."""
    for name in (name for name, field in study.fields.items() if field.type == "category"):
        counts = Counter(str(record.values[name]) for record in records if name in record.values)
        usual: dict[str, str] = {}
        for text in sorted(counts, key=lambda text: (not _is_formula(text), -counts[text], text)):
            usual.setdefault(text.casefold(), text)
        changes = {text: usual[text.casefold()] for text in counts if not _is_formula(text)}
        for record in records:
            text = str(record.values.get(name))
            if name in record.values and changes.get(text, text) != text:
                record.values[name] = changes[text]
                record.steps.append(Step(name, "converted", f'"{text}" is spelt "{changes[text]}"'))
