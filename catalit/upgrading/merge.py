"""Three-way merges of a workspace's file with a new template's. Where both changed, the user's stays."""

import io
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, YAMLError

from schemas.errors import CatalitError

_ABSENT = object()


@dataclass
class Merged:
    text: str
    # The places where both sides changed the same thing.
    kept: list[str] = field(default_factory=list)


def _editor() -> YAML:
    """Reads and writes YAML with its comments and its layout."""
    editor = YAML()
    editor.preserve_quotes = True
    editor.width = 10**6
    editor.indent(mapping=2, sequence=4, offset=2)
    return editor


def _merge_items(base: list[Any], users: list[Any], new: list[Any]) -> None:
    """Add to the user's list what the template has added, and take from it what that has dropped."""
    for item in (item for item in base if item not in new and item in users):
        users.remove(item)
    users.extend([item for item in new if item not in base and item not in users])


def _is_set(*values: Any) -> bool:
    """Whether these are lists whose order means nothing, as that of two limits does."""
    return all(
        isinstance(value, list) and not any(isinstance(item, int | float) for item in value)
        for value in values
    )


def _merge_maps(base: dict[str, Any], users: Any, new: dict[str, Any], place: str) -> list[str]:
    """Change the user's mapping in place. Returns where their value was kept against the template's."""
    kept = []
    for key in (*new, *(key for key in base if key not in new)):
        was, has, wanted = (side.get(key, _ABSENT) for side in (base, users, new))
        if wanted in (was, has) or (has is _ABSENT and was is not _ABSENT):
            continue
        if all(isinstance(value, dict) for value in (was, has, wanted)):
            kept += _merge_maps(was, has, wanted, f"{place}{key}.")
        elif has is _ABSENT:
            earlier = [other for other in list(new)[: list(new).index(key)] if other in users]
            users.insert(list(users).index(earlier[-1]) + 1 if earlier else 0, key, wanted)
        elif has == was and wanted is _ABSENT:
            del users[key]
        elif has == was:
            users[key] = wanted
        elif _is_set(was, has, wanted):
            _merge_items(was, has, wanted)
        else:
            kept.append(f"{place}{key}")
    return kept


def _merge_yaml(name: str, base: str, users: str, new: str) -> Merged:
    editor = _editor()
    try:
        content = editor.load(users)
    except YAMLError as error:
        raise CatalitError(f"nothing was changed, because {name} is not valid YAML: {error}") from None
    if not isinstance(content, dict):
        return Merged(users, ["the whole file"])
    plain = YAML(typ="safe")
    kept = _merge_maps(plain.load(base), content, plain.load(new), "")
    text = io.StringIO()
    editor.dump(content, text)
    is_changed = plain.load(text.getvalue()) != plain.load(users)
    return Merged(text.getvalue() if is_changed else users, kept)


def merge(name: str, base: str | None, users: str, new: str) -> Merged:
    """The user's file with the template's changes from `base` to `new`. A new file has no `base`."""
    if users in (base, new):
        return Merged(new)
    if base == new:
        return Merged(users)
    if base is not None and name.endswith(".yaml"):
        return _merge_yaml(name, base, users, new)
    if name.endswith(("ignore", ".gitattributes")):
        lines = users.splitlines()
        _merge_items((base or "").splitlines(), lines, new.splitlines())
        return Merged("\n".join(lines) + "\n")
    return Merged(users, ["the whole file"])
