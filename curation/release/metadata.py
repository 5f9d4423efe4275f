"""A release as machines read it: Frictionless, Croissant and the Citation File Format."""

import hashlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from curation.release.contents import Part, Resource
from schemas.study import Field


class _ColumnType(NamedTuple):
    frictionless: str
    croissant: str


_TYPES = {
    "str": _ColumnType("string", "sc:Text"),
    "float64": _ColumnType("number", "sc:Float"),
    "Int64": _ColumnType("integer", "sc:Integer"),
    "bool": _ColumnType("boolean", "sc:Boolean"),
}
_MEDIA = {"csv": "text/csv", "parquet": "application/x-parquet"}
_CROISSANT_TERMS = (
    *("citeAs", "column", "equivalentProperty", "extract", "field", "fileProperty", "fileObject", "fileSet"),
    *("format", "includes", "isLiveDataset", "jsonPath", "key", "md5", "parentField", "path", "recordSet"),
    *("references", "regex", "repeated", "replace", "samplingRate", "separator", "source", "subField"),
    "transform",
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
} | {term: f"cr:{term}" for term in _CROISSANT_TERMS}

Json = dict[str, Any]


@dataclass(frozen=True)
class Release:
    """All that a release holds and says of itself."""

    title: str
    version: str
    date: str
    authors: list[str]
    licence: str
    parts: list[Part]
    # The data files, by name.
    files: dict[str, bytes]

    @property
    def resources(self) -> list[Resource]:
        return [resource for part in self.parts for resource in part.resources]

    @property
    def description(self) -> str:
        return "; ".join(part.resources[0].title for part in self.parts if part.resources)

    @property
    def citation(self) -> str:
        return f"{', '.join(self.authors)} ({self.date[:4]}). {self.title}, version {self.version}."

    def sha256(self, file: str) -> str:
        return hashlib.sha256(self.files[file]).hexdigest()


def _meaning(field: Field) -> str:
    return ". ".join(filter(None, (field.title, field.description)))


def _table_field(name: str, field: Field, dtype: str) -> Json:
    low = field.above if field.min is None else field.min
    limits = {"minimum": low, "maximum": field.max, "enum": list(field.choices) or None}
    constraints = {key: limit for key, limit in limits.items() if limit is not None}
    described = {"name": name, "type": _TYPES[dtype].frictionless, "description": _meaning(field)}
    return described | ({"constraints": constraints} if constraints else {})


def _package_resource(release: Release, resource: Resource, kind: str) -> Json:
    file = f"{resource.name}.{kind}"
    described = {
        "name": file,
        "title": resource.title,
        "path": file,
        "format": kind,
        "mediatype": _MEDIA[kind],
        "bytes": len(release.files[file]),
        "hash": f"sha256:{release.sha256(file)}",
    }
    if kind != "csv":
        return described | {"type": "file"}
    types = resource.frame.dtypes
    fields = [_table_field(name, field, str(types[name])) for name, field in resource.fields.items()]
    dialect = {"csv": {"delimiter": ",", "skipInitialSpace": False}}
    return described | {
        "type": "table",
        "encoding": "utf-8",
        "dialect": dialect,
        "schema": {"fields": fields},
    }


def frictionless(release: Release) -> Json:
    """The content of `datapackage.json`."""
    return {
        "name": "catalit-records",
        "title": release.title,
        "description": release.description,
        "version": release.version,
        "created": f"{release.date}T00:00:00Z",
        "licenses": [{"name": release.licence}],
        "contributors": [{"title": author} for author in release.authors],
        "sources": [
            {"title": f"{source.credit} (licence: {source.licence})", "path": source.url}
            for part in release.parts
            for source in part.sources
        ],
        "resources": [
            _package_resource(release, resource, kind) for resource in release.resources for kind in _MEDIA
        ],
    }


def _record_set(resource: Resource) -> Json:
    identifier = resource.name.replace(".", "_") + "_table"
    fields = [
        {
            "@type": "cr:Field",
            "@id": f"{identifier}/{name}",
            "name": name,
            "description": _meaning(field),
            "dataType": _TYPES[str(resource.frame.dtypes[name])].croissant,
            "source": {"fileObject": {"@id": f"{resource.name}.csv"}, "extract": {"column": name}},
        }
        for name, field in resource.fields.items()
    ]
    named = {"@type": "cr:RecordSet", "@id": identifier, "name": identifier}
    return named | {"description": resource.title, "field": fields}


def croissant(release: Release) -> Json:
    """The content of `croissant.json`."""
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": "catalit-records",
        "description": release.description,
        "version": release.version,
        "datePublished": release.date,
        "license": f"https://spdx.org/licenses/{release.licence}",
        "citeAs": release.citation,
        "creator": [{"@type": "sc:Organization", "name": author} for author in release.authors],
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": file,
                "name": file,
                "contentUrl": file,
                "encodingFormat": _MEDIA[file.rpartition(".")[2]],
                "sha256": release.sha256(file),
            }
            for file in release.files
        ],
        "recordSet": list(map(_record_set, release.resources)),
    }


def citation_file(release: Release) -> Json:
    """The content of `CITATION.cff`."""
    return {
        "cff-version": "1.2.0",
        "message": "If you use these records, cite this release and the papers in CREDITS.md.",
        "type": "dataset",
        "title": release.title,
        "version": release.version,
        "date-released": release.date,
        "license": release.licence,
        "authors": [{"name": author} for author in release.authors],
    }
