"""`catalit upgrade`: today's template, merged into a workspace."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

import yaml

from catalit.upgrading.audit import looks_private
from catalit.upgrading.merge import merge
from catalit.upgrading.versions import VERSION, record_template, recorded_template, version_of
from catalit.workspaces import template_files
from curation.records.private import version_private_files
from pipelines.params import Params
from schemas.errors import CatalitError
from schemas.study import Study
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole
from schemas.yaml_files import parse_yaml

PARAMS = "params.yaml"


@dataclass
class Upgraded:
    """What an upgrade did."""

    old_version: int
    # A line for each file that was changed, for each of the user's edits that won, and for each leak.
    changed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    looks_private: list[str] = field(default_factory=list)

    def summary(self) -> list[str]:
        is_upgraded = self.old_version < VERSION
        heading = f"Upgraded from version {self.old_version} to {VERSION}."
        lines = [heading if is_upgraded else "This workspace is up to date."]
        lines += [f"  {line}" for line in self.changed]
        if self.kept:
            lines += ["Your edits are kept where ours differ; .catalit/template.yaml has ours:"]
            lines += [f"  {line}" for line in self.kept]
        if self.looks_private:
            lines += ["These are in git and look private. A commit that had them will still have them:"]
            lines += [f"  {line}" for line in self.looks_private]
        if is_upgraded:
            lines += ["Next: look over `git diff`, run `catalit run`, and commit."]
        return lines


def _study_of(path: str) -> str | None:
    """The study to which a declaration or a record file belongs."""
    parts = PurePosixPath(path).parts
    if parts[:2] in (("data", "studies"), ("data", "records")):
        return parts[2].removesuffix(".yaml")
    return None


def _unwanted_studies(workspace: Workspace, base: dict[str, str], new: dict[str, str]) -> set[str]:
    """The template's studies of which the workspace gets nothing new.

    Those are the ones that its user has deleted or made simulated, and ones that are new to the template
    where the workspace has its own of that name, or holds only simulated studies.
    """
    present = {name: workspace.study(name) for name in workspace.study_names()}
    is_demo = all(study.simulated for study in present.values())

    def is_unwanted(name: str, path: str) -> bool:
        if path in base:
            is_simulated = yaml.safe_load(new[path]).get("simulated", False)
            return name not in present or present[name].simulated != is_simulated
        return is_demo or (name in present and (workspace.root / path).read_text("utf-8") != new[path])

    declarations = {PurePosixPath(path).stem: path for path in new if path.startswith("data/studies/")}
    return {name for name, path in declarations.items() if is_unwanted(name, path)}


def _as_if_known(base_params: str, new_params: str, studies: set[str]) -> str:
    """The old template's parameters with these studies in them, so that a merge does not add them."""
    content = yaml.safe_load(base_params)
    plans = yaml.safe_load(new_params)["studies"]
    lacking = {name: plans[name] for name in studies if name in plans and name not in content["studies"]}
    content["studies"] |= lacking
    return yaml.safe_dump(content) if lacking else base_params


def _refuse_invalid(texts: dict[str, str]) -> None:
    for path, text in texts.items():
        try:
            if path == PARAMS:
                parse_yaml(Params, text, path, "parameter file")
            elif path.startswith("data/studies/"):
                parse_yaml(Study, text, path, "study declaration")
        except CatalitError as error:
            raise CatalitError(
                f"nothing was changed, because your edits and ours do not fit together: {error}"
            ) from None


def _merge_template(workspace: Workspace, upgraded: Upgraded) -> None:
    """Nothing is written until every file is merged and valid."""
    base = recorded_template(workspace)
    new = template_files()
    unwanted = _unwanted_studies(workspace, base, new)
    base[PARAMS] = _as_if_known(base[PARAMS], new[PARAMS], unwanted)
    texts = {}
    for path, text in new.items():
        file = workspace.root / path
        if not file.exists():
            if path not in base and _study_of(path) not in unwanted:
                texts[path] = text
                upgraded.changed.append(f"added {path}")
            continue
        users = file.read_text("utf-8")
        merged = merge(path, base.get(path), users, text)
        upgraded.kept += [f"{path}: {place}" for place in merged.kept]
        if merged.text != users:
            texts[path] = merged.text
            upgraded.changed.append(
                f"updated {path}" if merged.text == text else f"merged with your edits: {path}"
            )
    _refuse_invalid(texts)
    for path, text in texts.items():
        write_whole(workspace.root / path, text.encode())
    _remove_dropped_files(
        workspace, {path: base[path] for path in sorted(base.keys() - new.keys())}, upgraded
    )
    record_template(workspace, new)


def _remove_dropped_files(workspace: Workspace, old_texts: dict[str, str], upgraded: Upgraded) -> None:
    """Delete the files that the template no longer has, unless the user has edited them."""
    for path, text in old_texts.items():
        file = workspace.root / path
        if file.exists() and file.read_text("utf-8") == text:
            file.unlink()
            upgraded.changed.append(f"removed {path}")


def upgrade(workspace: Workspace) -> Upgraded:
    """A file that the user has not touched is replaced, and one that they have deleted stays deleted."""
    upgraded = Upgraded(version_of(workspace))
    if upgraded.old_version < VERSION:
        _merge_template(workspace, upgraded)
    for study in workspace.study_names():
        version_private_files(workspace, study)
        upgraded.looks_private += looks_private(workspace, study)
    return upgraded
