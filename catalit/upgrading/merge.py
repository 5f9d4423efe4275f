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
    for item in base:
        if item not in new and item in users:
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
    dropped_keys = [key for key in base if key not in new]
    for key in (*new, *dropped_keys):
        base_value = base.get(key, _ABSENT)
        users_value = users.get(key, _ABSENT)
        new_value = new.get(key, _ABSENT)
        user_deleted_it = key in base and key not in users
        if new_value in (base_value, users_value) or user_deleted_it:
            continue
        if all(isinstance(value, dict) for value in (base_value, users_value, new_value)):
            kept += _merge_maps(base_value, users_value, new_value, f"{place}{key}.")
        elif key not in users:
            users.insert(_position_for(key, list(users), list(new)), key, new_value)
        elif users_value == base_value and key not in new:
            del users[key]
        elif users_value == base_value:
            users[key] = new_value
        elif _is_set(base_value, users_value, new_value):
            _merge_items(base_value, users_value, new_value)
        else:
            kept.append(f"{place}{key}")
    return kept


def _position_for(key: str, users_keys: list[str], new_keys: list[str]) -> int:
    """Just after the nearest key that comes before it in the template, and that the user has."""
    earlier = [other for other in new_keys[: new_keys.index(key)] if other in users_keys]
    return users_keys.index(earlier[-1]) + 1 if earlier else 0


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
