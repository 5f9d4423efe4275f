"""One spelling for each category of a study."""

import re
from collections import Counter

from curation.harmonize.record import Record, Step
from schemas.chemistry.composition import ELEMENTS
from schemas.study import Study


def _is_formula(text: str) -> bool:
    if not re.fullmatch(r"(?:[A-Z][a-z]?[\d.]*)+", text):
        return False
    return all(symbol in ELEMENTS for symbol in re.findall("[A-Z][a-z]?", text))


def _respellings(counts: Counter[str]) -> dict[str, str]:
    """For each spelling that is to change, the one that it becomes: a formula, or else the commonest."""
    usual: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (not _is_formula(text), -counts[text], text)):
        usual.setdefault(text.casefold(), text)
    unusual = [text for text in counts if usual[text.casefold()] != text and not _is_formula(text)]
    return {text: usual[text.casefold()] for text in unusual}


def unify(study: Study, records: list[Record]) -> None:
    """Spellings that differ in case become the commonest one. Two formulas, as Co and CO, stay apart."""
    categories = [name for name, field in study.fields.items() if field.type == "category"]
    for name in categories:
        texts = {record: str(record.values[name]) for record in records if name in record.values}
        respellings = _respellings(Counter(texts.values()))
        for record, text in texts.items():
            if text in respellings:
                record.values[name] = respellings[text]
                record.steps.append(Step(name, "converted", f'"{text}" is spelt "{respellings[text]}"'))
