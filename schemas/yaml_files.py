"""YAML files that people edit, read strictly into checked values."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

import pydantic
import yaml

from schemas.errors import CatalitError

Model = TypeVar("Model", bound=pydantic.BaseModel)
_TAG = "tag:yaml.org,2002:"
# YAML 1.1 reads NO (the gas) as false, the ratio 1:3 as 63, 010 as 8, and 2024-01-02 as a date.
_MEANT_AS_TEXT = re.compile(r"(?i)yes|no|on|off|=|[-+]?\d+(?::[\d.]+)+|[-+]?0\d+|\d{4}-\d\d?-\d\d?.*")


class _StrictLoader(yaml.CSafeLoader):
    """Refuses a repeated key, of which PyYAML would keep the last, and leaves text as text."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        is_surprise = kind is yaml.ScalarNode and tag != f"{_TAG}str" and _MEANT_AS_TEXT.fullmatch(value)
        return f"{_TAG}str" if is_surprise else tag

    def construct_document(self, node: yaml.Node) -> Any:
        _refuse_repeated_keys(node, visited=set())
        return super().construct_document(node)


def _refuse_repeated_keys(node: yaml.Node, visited: set[yaml.Node]) -> None:
    """Refuse a key that stands twice in any mapping under this node. Aliases are visited once."""
    if isinstance(node, yaml.ScalarNode) or node in visited:
        return
    visited.add(node)
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _refuse_repeated_keys(item, visited)
        return
    first_lines: dict[str, int] = {}
    for key, value in node.value:
        name = str(key.value)
        line = key.start_mark.line + 1
        if name in first_lines:
            raise yaml.YAMLError(
                f'"{name}" on line {line} repeats the key on line {first_lines[name]}; '
                "put all that belongs to it under one"
            )
        first_lines[name] = line
        _refuse_repeated_keys(value, visited)


def _in_plain_words(fault: Mapping[str, Any]) -> str:
    """A validation fault in terms of YAML's brackets and lines, and not of tuples and dictionaries."""
    if fault["type"] in ("tuple_type", "list_type", "dict_type") and fault["input"] is None:
        return "is empty; give it entries, or remove it"
    if fault["type"] in ("tuple_type", "list_type"):
        return "must be a list, in brackets as in [a, b], or with a - before each entry"
    return fault["msg"].removeprefix("Value error, ")


def explain(error: pydantic.ValidationError) -> str:
    """Every fault of a validation error, one per line, each with its place."""
    return "\n".join(
        f"  {'.'.join(map(str, fault['loc'])) or 'the file'}: {_in_plain_words(fault)}"
        for fault in error.errors()
    )


def parse_yaml(model: type[Model], text: bytes | str, name: str, kind: str) -> Model:
    """The YAML text of the file `name` as a `model`, which messages call a `kind`."""
    try:
        return model.model_validate(yaml.load(text, _StrictLoader))
    except yaml.YAMLError as error:
        cause = re.sub(r'\s+in "<\w+ string>", ', " on ", str(error))
        raise CatalitError(f"{name} is not valid YAML: {cause}") from None
    except pydantic.ValidationError as error:
        raise CatalitError(f"{name} is not a valid {kind}:\n{explain(error)}") from None
