"""A model as a request without the token meets it: the same predictions, and only the public records."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import pandas as pd

from curation.harmonize.conditions import Runs, Table
from pipelines.columns import Columns
from pipelines.model.card import Card
from pipelines.model.model import Lab, LiteratureBatch, Model
from schemas.records import public_only


@dataclass(frozen=True, repr=False)
class WithholdingModel(Model):
    """Whatever reads `records` or `card` finds nothing private there.

    That covers examples, ranges, the spelling of levels, the screening of own runs, the candidates of a
    search and the SHAP background. The ensembles count records by their place in the full model, so what
    goes by those places is left to it.
    """

    full: Model

    @classmethod
    def of(cls, model: Model) -> Self:
        records = model.shown(private=False)
        sources = pd.DataFrame({name: model.records[name] for name in ("lab", "paper", "private")})
        records |= {"lab": public_only(sources)["lab"].to_numpy(dtype=object)}
        return cls(
            model.study, model.target_groups, records, model.out_of_scope, _public_card(model.card), model
        )

    def adapt(self, my_runs: Table | Runs | None) -> Lab:
        return self.full.adapt(my_runs)

    def literature(self, columns: Columns) -> Iterator[LiteratureBatch]:
        return self.full.literature(columns)

    def nearest(self, conditions: pd.DataFrame, count: int = 3, private: bool = False) -> pd.DataFrame:
        nearest = self.full.nearest(conditions, count, private=False)
        labs = dict(zip(self.records["record_id"], self.records["lab"], strict=True))
        return nearest.assign(lab=nearest["record_id"].map(labs))


def _public_card(card: Card) -> Card:
    """Without the checksum too, which would confirm a guess at the records."""
    data = card.data.model_copy(update={"sha256": None})
    return card.without_private_extents().model_copy(update={"data": data})
