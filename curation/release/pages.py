"""A release as people read it: each page as lines of Markdown."""

import re

from curation.release.metadata import Release

_GUIDE = """
Records with a name in `excluded` are not fit to train on; `flags` says why. In the CSV files, text that
starts with `=`, `+`, `-` or `@` has an apostrophe before it, so that no spreadsheet runs it.

`DICTIONARY.md` explains each column, and `CREDITS.md` names each source. `datapackage.json` is the
Frictionless metadata and `croissant.json` the Croissant metadata. `sha256sum -c SHA256SUMS` checks the files.
"""


def _text(value: object) -> str:
    """A user's text, which Markdown then shows as it is."""
    return re.sub(r"([\\`*_\[\]<>|&#!~])", r"\\\1", " ".join(str(value).split()))


def _table(header: list[str], rows: list[list[str]]) -> list[str]:
    return ["| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *rows]]


def left_out(release: Release) -> list[str]:
    return [f"{part.study.name}: {what}" for part in release.parts for what in part.left_out]


def readme(release: Release) -> list[str]:
    tables = [
        [f"`{resource.name}.csv`, `.parquet`", str(len(resource.frame)), _text(resource.title)]
        for resource in release.resources
    ]
    return [
        f"# {_text(release.title)}, version {release.version}\n",
        *_table(["files", "rows", "what they hold"], tables),
        _GUIDE,
        f"Licence: {release.licence}, except where `CREDITS.md` gives a source's own.\n",
        f"Cite as: {_text(release.citation)}",
        "\n## Left out\n",
        *([f"- {_text(line)}" for line in left_out(release)] or ["Nothing."]),
    ]


def dictionary(release: Release) -> list[str]:
    lines = ["# Data dictionary\n\nAn empty cell is unknown."]
    for resource in release.resources:
        rows = [
            [
                f"`{name}`",
                field.role,
                _text(field.unit),
                _text(". ".join(filter(None, (field.label, field.description)))),
            ]
            for name, field in resource.fields.items()
        ]
        lines += [f"\n## {resource.name}\n", *_table(["column", "role", "unit", "meaning"], rows)]
    return lines


def credits_page(release: Release) -> list[str]:
    lines = ["# Credits\n\nThe measurements are the work of these papers' authors."]
    for part in release.parts:
        if not part.resources:
            continue
        lines.append(f"\n## {part.study.name}\n")
        lines += [
            f"Compiled by {_text(source.credit)}. Licence: {_text(source.licence)}. From <{source.url}>\n"
            for source in part.sources
        ]
        papers = part.resources[0].frame.fillna({"citation": ""}).groupby(["paper", "citation"]).size()
        rows = [
            [_text(paper), _text("" if citation == paper else citation), str(count)]
            for (paper, citation), count in papers.items()
        ]
        lines += _table(["source", "citation", "records"], rows)
    return lines
