"""`evaluation.json`: what the evaluate stage hands to the stages after it."""

from typing import Self

import pydantic

from pipelines.model.card import Scores
from schemas.workspace import Workspace


class Outcome(pydantic.BaseModel):
    """Of model selection among a study's candidate recipes."""

    winner: str = ""
    scores: Scores = Scores()  # for the winner's card
    others: dict[str, Scores] = {}  # for the card of each other candidate

    @property
    def scores_by_recipe(self) -> dict[str, Scores]:
        """The winner comes last."""
        return self.others | {self.winner: self.scores}


class Evaluation(Outcome):
    needs: str | None = None  # what must happen before the study is trained
    public: Outcome | None = None  # the same without the private records, if there are any

    @classmethod
    def read(cls, workspace: Workspace, study: str) -> Self:
        return cls.model_validate_json((workspace.build / study / "evaluation.json").read_bytes())
