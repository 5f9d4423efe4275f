"""A study's report: one HTML file that needs nothing else, and its figures as SVG and PNG."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from pipelines.explanation.effects import conditional_table
from pipelines.explanation.overview import Overview
from pipelines.markdown import figure_text
from pipelines.model.card_text import SCORES, score_row
from pipelines.model.model import Model
from pipelines.model.verdict import verdict
from pipelines.reports import data_plots
from pipelines.reports.canvas import Plot
from pipelines.reports.effect_plots import EffectPlots
from pipelines.reports.shap_plots import shap_plots
from schemas.records import SEPARATOR, public_only
from schemas.workspace.files import write_whole


@dataclass(frozen=True)
class Listing:
    caption: str
    header: list[str]
    rows: list[tuple[Any, ...]]


@dataclass(frozen=True)
class Report:
    model: Model
    records: pd.DataFrame  # every stored one, flagged ones too
    held_out: pd.DataFrame  # the evaluation's plain predictions, with `private`; empty if not of this model
    private: bool  # whether private records are shown

    def write(self, page: Path, figures: Path) -> Overview:
        study, card, view = self.model.study, self.model.card, Overview.of(self.model, self.private)
        sections, effects = {"The data": self._data()}, EffectPlots(view)
        for target in view.targets:
            label = study.fields[target].label
            sections[f"{label}: how well it is predicted"] = self._scores(target)
            sections[f"{label}: what the model relies on"] = self._explanations(view, effects, target)

        def picture(plot: Plot) -> str:
            return base64.b64encode(plot.save(figures, study.simulated)).decode()

        environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
        environment.filters |= {"figure": figure_text, "picture": picture}
        template = environment.from_string(Path(__file__).with_name("report.html.j2").read_text("utf-8"))
        shown = {"private": self.private, "verdict": verdict(study, card), "sections": sections}
        write_whole(page, template.render(study=study, card=card, **shown).encode())
        return view

    def _visible(self, table: pd.DataFrame) -> pd.DataFrame:
        return table if self.private or table.empty else table[~table["private"]]

    def _data(self) -> Iterator[Plot | Listing]:
        study = self.model.study
        records = self.records if self.private else public_only(self.records)
        trained = records[records["record_id"].isin(self.model.records["record_id"])]
        yield from data_plots.data_plots(study, trained)
        if len(trained):
            rows = [
                (study.fields[name].title, f"{trained[name].notna().mean():.0%}", _extent(trained[name]))
                for name in (*study.inputs, *study.targets)
            ]
            yield Listing("What the training records cover.", ["quantity", "given in", "extent"], rows)
        for column, caption in (
            ("excluded", "Why stored records are kept out of training."),
            ("flags", "The most frequent flags."),
        ):
            causes = (
                records[column]
                .str.split(SEPARATOR)
                .explode()
                .str.replace(r" \(.*\)$|(?<=row) \d+", "", regex=True)
            )
            if len(counts := causes[causes != ""].value_counts()[:8]):
                yield Listing(caption, ["cause", "records"], list(counts.items()))

    def _scores(self, target: str) -> Iterator[Plot | Listing]:
        scores, study, groups = (
            self.model.card.scores,
            self.model.study,
            self.model.card.data.grouped_by,
        )
        if target not in scores.model:
            return
        entrants = {
            "this model": scores.model[target].pooled,
            "the training mean": scores.mean[target].pooled,
        }
        entrants |= {f"candidate {name}": entry[target] for name, entry in scores.candidates.items()}
        rows = [(name, *score_row(found)) for name, found in entrants.items()]
        yield Listing(f"{study.fields[target].title}, on held-out {groups}.", ["", *SCORES.values()], rows)
        if len(lines := self._visible(self.held_out)) and (lines["target"] == target).any():
            yield data_plots.parity(study, target, lines[lines["target"] == target], groups)
        if scores.model[target].own_runs:
            yield data_plots.own_runs(study, target, scores)

    def _explanations(self, view: Overview, effects: EffectPlots, target: str) -> Iterator[Plot | Listing]:
        study, names = self.model.study, view.leading(target)[:2]
        yield from shap_plots(view, target)
        if found := self.model.card.scores.importance.get(target):
            yield data_plots.importance(study, target, found)
        yield from effects.of(target)
        if len(names) == 2 and view.detailed:
            rows = [
                (*sides, int(row["count"]), row["mean"])
                for sides, row in conditional_table(view.records, names, target).iterrows()
            ]
            header = [
                *(study.fields[name].title for name in names),
                "records",
                f"mean {study.fields[target].title}",
            ]
            yield Listing(
                "The records themselves, where the two leading numeric inputs are low or high.",
                header,
                rows,
            )


def _extent(values: pd.Series) -> str:
    if values.isna().all():
        return ""
    if pd.api.types.is_numeric_dtype(values):
        return " to ".join(dict.fromkeys(f"{end:.4g}" for end in (values.min(), values.max())))
    return ", ".join(values.dropna().unique()) if values.nunique() <= 4 else f"{values.nunique()} kinds"
