"""What a column is taken for, and the doubts that the user should see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from curation.drafting.profiles import Profile
from curation.drafting.vocabulary import Topic

Role = Literal["input", "target", "outcome", "note"]
CATALYST = "catalyst"
MOST_HEADERS_SHOWN = 8


@dataclass(frozen=True)
class Reason:
    """Why a column was taken as it was."""

    # It goes into the declaration, so it quotes no cell.
    text: str
    # For a guess that needs a look: what settles it otherwise.
    remedy: str = ""


@dataclass(eq=False)
class Guess:
    """What one column is taken for so far, and why."""

    column: Profile
    topic: Topic
    # None until something has decided it.
    role: Role | None = None
    kind: str | None = None
    reason: Reason | None = None
    # Whether its place among the columns may no longer change its role, as when the user stated that.
    is_final: bool = False

    def settle(self, role: Role, reason: Reason | None) -> None:
        """Give the column a role. Only numbers can be an outcome, so a result in words becomes a note."""
        self.role = "note" if role == "outcome" and not self.column.is_numeric else role
        self.reason = reason


def with_role(guesses: Iterable[Guess], *roles: Role | None) -> list[Guess]:
    """The guesses that have one of these roles. None stands for those still undecided."""
    return [guess for guess in guesses if guess.role in roles]


def doubts(guesses: Sequence[Guess]) -> list[str]:
    """A line for each reason that needs a look, with the columns that it is about."""
    headers: dict[Reason, list[str]] = {}
    for guess in guesses:
        if guess.reason and guess.reason.remedy:
            headers.setdefault(guess.reason, []).append(f'"{guess.column.header}"')
    return [f"{_listed(quoted)}: {reason.text}. {reason.remedy}" for reason, quoted in headers.items()]


def _listed(headers: list[str]) -> str:
    more = len(headers) - MOST_HEADERS_SHOWN
    return ", ".join(headers[:MOST_HEADERS_SHOWN]) + (f" and {more} more" if more > 0 else "")
