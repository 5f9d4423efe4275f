"""Which columns a model may see. A header's words decide first, then the values, then a column's place.

A result or a label among the inputs flatters every score, so in doubt a column is kept from the model.
"""

import re
from collections.abc import Sequence
from itertools import permutations

from curation.drafting import evidence
from curation.drafting.guess import Guess, Reason, with_role
from curation.drafting.vocabulary import (
    FED_OR_FORMED,
    SELDOM_FORMED,
    Topic,
    may_be_input,
    names_catalyst,
    names_solids,
    species_fed,
    species_in,
    words_of,
)

_IF_SET = "If you set it: --input COL"
_IF_MEASURED = "If it was measured: --outcome COL"
_EMPTY = Reason("empty")
_NAMED_RESULT = Reason("its header names a result, so no model sees it")
_NAMED_LABEL = Reason("bookkeeping, so no model sees it")
_SEEMS_LABEL = Reason("a note, as it seems to be a label", _IF_SET)
_SECOND_SPELLING = Reason("another spelling of a column that is an input")
_COUNTER = Reason("a note, as it seems to number or date the rows", _IF_SET)
_PAPER_LABEL = Reason("a note, as it has one value for each paper", _IF_SET)
_FREE_TEXT = Reason("a note, as nearly every row has its own text", _IF_SET)
_COMPUTED = Reason("no input, as it follows from a result", _IF_SET)
_AMONG_RESULTS = Reason("no input, as it stands among the results", _IF_SET)
_PRODUCT = Reason("an outcome, as it seems to be of the products", "If it is of the feed: --input COL")
_RESPONSE = Reason("an outcome, as it seems to respond to the voltage or current that was set", _IF_SET)
_FED = Reason("an input, taken to be of the feed", "If it is of the products: --outcome COL")
_EARLY_RESULT = Reason("an outcome by its header, though it stands among the inputs", _IF_SET)
_LATE_INPUT = Reason("an input by its header, though it stands after a result", _IF_MEASURED)
_ONLY_NAME = Reason("an input, as nothing else names the catalyst", "If it only labels the rows: --note COL")

_INPUT_TOPICS = (Topic.CATALYST, Topic.GEOMETRY, Topic.CONDITION)
# Outcomes whose place says nothing of where a sheet keeps its results.
_FOUND_ANYWHERE = (_COMPUTED, _RESPONSE)


def assign_roles(guesses: Sequence[Guess], papers: Sequence[str]) -> None:
    """Give every undecided column a role. `papers` names each row's paper, or is empty."""
    for guess in with_role(guesses, None):
        _by_header(guess)
    _keep_catalyst_name(guesses)
    _keep_periodic_groups(guesses)
    _drop_second_spellings(guesses)
    for guess in with_role(guesses, None):
        _by_own_values(guess, papers)
    for guess in with_role(guesses, None):
        _by_other_values(guess, guesses)
    # Backwards, so that a run of products just before the results joins them one by one.
    for guess in reversed(guesses):
        if guess.role != "note" and not guess.is_final:
            _by_place(guess, guesses)


def _by_header(guess: Guess) -> None:
    """Settle a column whose header leaves no doubt."""
    if guess.column.is_empty:
        guess.settle("note", _EMPTY)
    elif guess.topic is Topic.BOOKKEEPING:
        guess.settle("note", _SEEMS_LABEL if may_be_input(guess.column) else _NAMED_LABEL)
    elif guess.topic is Topic.RESULT:
        guess.settle("outcome", _NAMED_RESULT)
    elif guess.topic in _INPUT_TOPICS:
        guess.settle("input", None)


def _keep_catalyst_name(guesses: Sequence[Guess]) -> None:
    """Make a label such as `Sample` an input, if it names catalysts and no other column does."""
    if any(guess.topic is Topic.CATALYST for guess in with_role(guesses, "input")):
        return
    for guess in with_role(guesses, "note"):
        column = guess.column
        if guess.is_final or column.is_numeric or not names_catalyst(column):
            continue
        repeats = 1 < len(column.names) <= 0.7 * len(column.texts)
        if names_solids(column) or (repeats and "cat" in column.label.lower()):
            guess.topic = Topic.CATALYST
            guess.settle("input", _ONLY_NAME)
            return


def _keep_periodic_groups(guesses: Sequence[Guess]) -> None:
    """Make a `Group` an input if it has one number for each metal, as in the periodic table."""
    for guess in with_role(guesses, "note"):
        is_group = guess.reason is _SEEMS_LABEL and guess.column.label.lower() == "group"
        if is_group and guess.column.is_numeric and _follows_catalyst(guess, guesses):
            guess.topic = Topic.CATALYST
            guess.settle("input", None)


def _drop_second_spellings(guesses: Sequence[Guess]) -> None:
    """Make a note of `Ligand SMILES` beside `Ligand`, or every prediction would need both."""
    names = [guess for guess in with_role(guesses, "input") if not guess.column.is_numeric]
    for name, longer in permutations(names, 2):
        extends = words_of(longer.column).startswith(f"{words_of(name.column)} ")
        is_spelling = re.search("(?i)smiles|inchi|cas|abbr|name|formula", longer.column.label)
        is_open = extends and is_spelling and not longer.is_final
        if is_open and evidence.relabels(longer.column, name.column.texts):
            longer.settle("note", _SECOND_SPELLING)


def _by_own_values(guess: Guess, papers: Sequence[str]) -> None:
    """Make a note of a column that counts, dates or labels the rows."""
    column = guess.column
    if guess.topic is not Topic.UNKNOWN:
        return
    if evidence.is_counter(column) or evidence.is_dates(column):
        guess.settle("note", _COUNTER)
    elif papers and not column.unit and evidence.relabels(column, papers):
        guess.settle("note", _PAPER_LABEL)
    elif not column.is_numeric and column.is_mostly_distinct:
        guess.settle("note", _FREE_TEXT)


def _by_other_values(guess: Guess, guesses: Sequence[Guess]) -> None:
    """Make an outcome of a column that follows from a result, or responds to a setting."""
    targets = with_role(guesses, "target") if guess.topic is Topic.UNKNOWN else []
    is_grade = any(evidence.grades(guess.column, target.column) for target in targets)
    if is_grade or _is_computed(guess, guesses):
        guess.settle("outcome", _COMPUTED)
    elif guess.topic is Topic.ELECTRICAL and _is_response(guess, guesses):
        guess.settle("outcome", _RESPONSE)


def _is_computed(guess: Guess, guesses: Sequence[Guess]) -> bool:
    """Whether a column follows from a target or an outcome, alone or with other columns."""
    # A column that may itself be computed from the result is no partner: each would explain the other.
    partners = [
        other
        for other in guesses
        if other is not guess and other.column.is_numeric and other.role != "note"
        if other.role or not evidence.looks_measured(other.column)
    ]
    return any(
        evidence.is_computed_from(
            guess.column, result.column, [other.column for other in partners if other is not result]
        )
        for result in with_role(partners, "target", "outcome")
    )


def _is_response(guess: Guess, guesses: Sequence[Guess]) -> bool:
    """Whether another electrical column has far fewer levels, and so is the one that was set."""
    levels = [len(other.column.names) for other in guesses if other.topic is Topic.ELECTRICAL]
    fewest = min((count for count in levels if count), default=0)
    return evidence.looks_measured(guess.column) and len(guess.column.names) >= 2 * fewest


def _is_result(guess: Guess | None) -> bool:
    return guess is not None and guess.role in ("target", "outcome") and guess.reason not in _FOUND_ANYWHERE


def _by_place(guess: Guess, guesses: Sequence[Guess]) -> None:
    """Settle a column by its neighbours. Sheets keep their results together, mostly after the inputs."""
    place = guesses.index(guess)
    before = [other for other in guesses[:place] if other.role in (None, "input") or _is_result(other)]
    after = [other for other in guesses[place + 1 :] if other.role == "input" or _is_result(other)]
    left = next((other for other in reversed(before) if other.role), None)
    right = after[0] if after else None
    between_results = _is_result(left) and _is_result(right)
    # Where the results come first, what follows them is the inputs.
    after_results = _is_result(left) and not _is_result(before[0])
    measured = evidence.looks_measured(guess.column)

    if guess.role == "outcome":
        among_inputs = left and right and left.role == right.role == "input"
        if among_inputs and not measured and guess.reason is _NAMED_RESULT:
            guess.reason = _EARLY_RESULT
    elif guess.role == "input":
        if measured and (between_results or after_results):
            _place_late_input(guess, guesses, between_results)
    elif between_results or (after_results and (right is None or measured)):
        guess.settle("outcome", _AMONG_RESULTS)
    elif guess.topic is Topic.SPECIES:
        _place_species(guess, guesses, beside_results=_is_result(left) or _is_result(right))
    elif guess.topic is Topic.UNKNOWN and _is_result(right) and _is_reading(guess, guesses):
        guess.settle("outcome", _AMONG_RESULTS)
    else:
        guess.settle("input", None)


def _place_late_input(guess: Guess, guesses: Sequence[Guess], between_results: bool) -> None:
    """Reconsider an input with scattered values just after a result: it may be of a spent catalyst."""
    if _is_computed(guess, guesses):
        guess.settle("outcome", _COMPUTED)
    elif _follows_catalyst(guess, guesses):
        return
    elif between_results or guess.topic is Topic.CATALYST or species_in(guess.column):
        guess.settle("outcome", _AMONG_RESULTS)
    else:
        guess.reason = _LATE_INPUT


def _follows_catalyst(guess: Guess, guesses: Sequence[Guess]) -> bool:
    """Whether it has one value for each name in a column of the catalyst, as a tabulated property has."""
    return any(
        evidence.follows(guess.column, other.column.texts)
        for other in with_role(guesses, "input")
        if other.topic is Topic.CATALYST and not other.column.is_numeric
    )


def _has_several_results(guesses: Sequence[Guess]) -> bool:
    return sum(map(_is_result, guesses)) > 1


def _is_reading(guess: Guess, guesses: Sequence[Guess]) -> bool:
    """Whether it scatters from row to row, where there are several results and all inputs are settings."""
    inputs = [other.column for other in with_role(guesses, "input")]
    all_set = bool(inputs) and not any(map(evidence.looks_measured, inputs))
    return guess.column.is_mostly_distinct and all_set and _has_several_results(guesses)


def _place_species(guess: Guess, guesses: Sequence[Guess], beside_results: bool) -> None:
    """Settle an amount as fed or formed. H₂/CO is fed in syngas conversion, and not in reforming."""
    fed = set().union(*(species_fed(other.column) for other in guesses))
    unfed = species_in(guess.column) - fed - SELDOM_FORMED
    if beside_results:
        formed = bool(unfed if _has_several_results(guesses) else unfed - FED_OR_FORMED)
    else:
        formed = bool(fed and unfed - FED_OR_FORMED)
    reformed = "CO" in unfed and "CH4" in fed
    if reformed or (formed and evidence.looks_measured(guess.column)):
        guess.settle("outcome", _PRODUCT)
    else:
        guess.settle("input", _FED if unfed or evidence.looks_measured(guess.column) else None)
