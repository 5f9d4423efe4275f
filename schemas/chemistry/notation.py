"""How a catalyst's name divides into parts, as in `10 wt% Ni/CeO2-ZrO2 (1:1 mol)`.

Slashes divide it into layers, of which the last is the support, and dashes divide a layer into parts.
What each part is made of is not decided here. A refusal's message reads on from the text.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from schemas.chemistry.materials import Vocabulary
from schemas.chemistry.proportions import LOADING, Basis, Loading, Ratio, split_loading, split_ratio
from schemas.errors import CatalitError

# What loadings that leave no rest may add up to.
LEAST_WHOLE_PCT = 99.5
MOST_WHOLE_PCT = 100.5
MOST_BRACKETS = 5  # one inside another

_GREEK = "[αβγδεθχηκ]|alpha|beta|gamma|delta|theta"
# Words for a phase or a shape, which say nothing of the composition.
_FORM_BEFORE = rf"(?:(?:{_GREEK})[- ]?|[a-w]-|(?:mesoporous|bulk|pure|bare|commercial) |(?:nano|meso)[- ]?)"
_FORM_AFTER = r" (?:(?:nano)?(?:rod|cube|particle|sheet|wire|fiber|fibre|tube|sphere)s?|foam|powder|catalyst)"
_FORM = re.compile(rf"^{_FORM_BEFORE}+|{_FORM_AFTER}$")
_PHASE = re.compile(r"(?<![\w.])(?:[αβγδθχηκcmth]|alpha|beta|gamma|theta)-(?=[A-Z])")

_SLASH = re.compile(r" ?[/@] ?| (?:supported )?(?:on|over) ")
# A dash joins two parts, unless it is the minus of a subscript such as 1-x.
_JOINT = re.compile(r"[- ](?:doped|promoted|modified) | ?[-+,:](?![\d.]*[xyz](?![a-z])) ?")
_UNDIVIDED = re.compile(rf"{LOADING}|(?<![A-Za-z]){_FORM_BEFORE}(?=[A-Za-z])")
_LAST_BRACKET = re.compile(r"(?<=[^-/@+ ]) ?\(_+\)$")
_ENDS_IN_LOADING = re.compile(rf"(?<![-:/\d.]){LOADING}\)?$")
_DASH_AFTER_LOADING = re.compile(rf"((?:^|[-/@]){LOADING})-(?=[A-Z])")
_RUN_OF_ELEMENTS = re.compile(r"((?:(?!O[xyz]?$)[A-Z][a-z]?){2,})(O[xyz]?)?")
_SILICON_PER_ALUMINIUM = {("Si", "Al"): 1.0, ("SiO2", "Al2O3"): 0.5}


@dataclass(frozen=True)
class Part:
    """One material of a catalyst, or a mixture within it."""

    text: str
    loading: Loading | None = None  # None for what makes up the rest
    parts: tuple["Part", ...] = ()  # of a mixture


@dataclass(frozen=True)
class Mixture:
    """A catalyst's parts, in the order in which its name gives them."""

    parts: tuple[Part, ...]
    support_parts: int  # how many of the last parts stand after the last slash


Layer = list[Part]


def without_form(text: str) -> str:
    """A material without the words for its phase or shape: `Al2O3` for `γ-Al2O3 nanorods`."""
    return _FORM.sub("", text) or text


def without_phase(name: str) -> str:
    """A support's name as a category holds it."""
    return _PHASE.sub("", name)


def total_percent(parts: Sequence[Part]) -> float:
    """The sum of the loadings that these parts have."""
    return sum(part.loading.percent for part in parts if part.loading)


class Notation:
    """Divides names into parts, and adds to `assumptions` what it had to take for granted."""

    def __init__(self, vocabulary: Vocabulary, assumptions: list[str]) -> None:
        self.vocabulary = vocabulary
        self.assumptions = assumptions

    def read(self, text: str, support_is_name: bool = False) -> Mixture:
        """The parts of a name. With `support_is_name`, what follows the last slash stays one part."""
        if text.replace(".", "").isalnum() or self.vocabulary.find(text):
            return Mixture((Part(text),), 0)
        head, ratio = split_ratio(_DASH_AFTER_LOADING.sub(r"\1 ", text))
        head, named_loadings = self._split_named_loadings(head)
        texts = _split(head, _SLASH)
        layers = [self._layer(layer) for layer in texts]
        if support_is_name and len(layers) > 1:
            name = texts[-1]
            if ratio and self._is_of_support(ratio, name, layers[-1]):
                name = f"{name} {ratio.text}"
                ratio = None
            layers[-1] = [Part(without_phase(name))]
        parts = [part for layer in layers for part in layer]
        if len(parts) > 1 and _ENDS_IN_LOADING.search(head) and not all(part.loading for part in parts):
            raise CatalitError(
                'leaves open which part its loading is of; put it before that, as in "5 wt% Li/MgO"'
            )
        for named in named_loadings:
            layers = _with_named_loading(layers, named)
        if ratio and len(layers) > 1 and "+" in _masked(texts[-1]):
            raise CatalitError(
                "leaves open whether it is a mixture of two catalysts or has a mixed support; "
                'write "(10 wt% Ni/Al2O3) + SiC (1:1 wt)" or "10 wt% Ni/Al2O3-SiC (1:1 wt)"'
            )
        if ratio:
            layers = self._with_ratio(layers, ratio)
        if len(layers) > 1:
            layers[-1] = self._support(layers, texts[-1])
        parts = [part for layer in layers for part in layer]
        return Mixture(tuple(parts), len(layers[-1]) if len(layers) > 1 else 0)

    def _layer(self, text: str) -> Layer:
        """The parts between the dashes of one layer."""
        head, ratio = split_ratio(text)
        pieces = _split(head, _JOINT)
        layer: Layer = []
        while pieces:
            length = self._length_of_name(pieces)
            layer += self._parts("-".join(pieces[:length]))
            pieces = pieces[length:]
        return self._with_ratio([layer], ratio, as_one=True)[0] if ratio else layer

    def _length_of_name(self, pieces: list[str]) -> int:
        """How many of the pieces between dashes make up the first part, as the three of H-ZSM-5 do."""
        for length in range(min(len(pieces), 5), 1, -1):
            name, _ = split_loading("-".join(pieces[:length]))
            if self.vocabulary.find(name) or self.vocabulary.find(without_form(name)):
                return length
        length = 1
        while length < len(pieces) and re.fullmatch(r"[\d.]+[A-Za-z]?", pieces[length]):
            length += 1
        return length

    def _parts(self, text: str) -> Layer:
        """One part; or several, if it is a bracket around loadings that are of the whole catalyst."""
        material, loading = split_loading(text)
        if not material:
            raise CatalitError("is not understood: a material is missing beside a dash, slash or loading")
        if not re.fullmatch(r"[(\[]_+[)\]]", _masked(material)):
            return [Part(material, loading)]
        inner = self.read(material[1:-1].strip()).parts
        if not loading and all(part.loading for part in inner) and total_percent(inner) < LEAST_WHOLE_PCT:
            return list(inner)
        return [Part(material, loading, inner)]

    def _split_named_loadings(self, text: str) -> tuple[str, Layer]:
        """The text before a closing bracket such as `(10 wt% Ni, 5 wt% Co)`, and what that holds."""
        bracket = _LAST_BRACKET.search(_masked(text)) if text.endswith(")") else None
        if bracket is None:
            return text, []
        items = re.split(r" ?[,;] ?| and ", text[bracket.start() :].strip()[1:-1])
        named = [Part(*split_loading(re.sub(r" ?[=:] ?| loading", " ", item).strip())) for item in items]
        if all(part.text and part.loading and "%" not in part.text for part in named):
            return text[: bracket.start()], named
        return text, []

    def _support(self, layers: list[Layer], text: str) -> Layer:
        """The last layer, as one part if its loadings fill it or have a basis of their own."""
        support = layers[-1]
        active = [part for layer in layers[:-1] for part in layer]
        if len(support) == 1 or not bases_of(support):
            return support
        is_filled = all(part.loading for part in support) and total_percent(support) >= LEAST_WHOLE_PCT
        if is_filled or bases_of(active).isdisjoint(bases_of(support)):
            return [Part(text, parts=tuple(support))]
        if not all(part.loading for part in support):
            self.assumptions.append(f'the loading in "{text}" is taken to be of the whole catalyst')
        return support

    def _is_of_support(self, ratio: Ratio, name: str, support: Layer) -> bool:
        if ratio.labels:
            return ratio.labels in _SILICON_PER_ALUMINIUM or all(label in name for label in ratio.labels)
        return len(_spelt_out(support, ratio)) == len(ratio.numbers)

    def _with_ratio(self, layers: list[Layer], ratio: Ratio, as_one: bool = False) -> list[Layer]:
        """The layers with a ratio turned into loadings.

        The ratio is of all the parts, or else of the one layer that it names or follows. With `as_one`, the
        parts that it is of become one part, which can have a share of its own.
        """
        if zeolite := self._zeolite(layers[-1][-1], ratio):
            return [*layers[:-1], [*layers[-1][:-1], zeolite]]
        spelt_out = [_spelt_out(layer, ratio) for layer in layers]
        for candidate in (layers, spelt_out):
            parts = [part for layer in candidate for part in layer]
            if not as_one and not bases_of(parts) and (shared := _shared_out(parts, ratio)):
                remaining = iter(shared)
                return [[next(remaining) for _ in layer] for layer in candidate]
        fitting = {
            place: shared
            for place, layer in enumerate(spelt_out)
            if not bases_of(layer[1:]) and (shared := _shared_out(layer, ratio))
        }
        if len(fitting) != 1 or not (ratio.labels or len(layers) - 1 in fitting):
            raise CatalitError(
                f'leaves open which parts the ratio "{ratio.text}" is of; give a number for each part, '
                'as in "Cu/ZnO/Al2O3 (60:30:10 wt%)" or "10 wt% Ni/CeO2-ZrO2 (1:1 mol)"'
            )
        place, shared = fitting.popitem()
        loading = layers[place][0].loading
        text = "-".join(part.text for part in layers[place])
        if loading and len(layers[place]) > 1:
            self.assumptions.append(f"the loading of {loading.percent:g}% is taken to be of {text} together")
        return [*layers[:place], [Part(text, loading, tuple(shared))], *layers[place + 1 :]]

    def _zeolite(self, part: Part, ratio: Ratio) -> Part | None:
        """The part with its formula, if it is a zeolite and the ratio is its Si/Al."""
        material = self.vocabulary.find(part.text)
        if not (material and material.is_zeolite and ratio.labels in _SILICON_PER_ALUMINIUM):
            return None
        if ratio.basis is Basis.WEIGHT or not all(ratio.numbers):
            raise CatalitError(f'has the ratio "{ratio.text}"; give a zeolite\'s molar Si/Al, above zero')
        silicon, aluminium = ratio.numbers
        formula = material.with_aluminium(_SILICON_PER_ALUMINIUM[ratio.labels] * silicon / aluminium)
        text = f"{part.text} {ratio.text}"
        self.assumptions.append(f'"{text}" is taken as a dry aluminosilicate with this molar ratio')
        return replace(part, text=text, parts=(Part(formula),))


def _masked(text: str) -> str:
    """The text with underscores for what cannot be divided: loadings, phases and what is in brackets."""
    text = _UNDIVIDED.sub(lambda match: "_" * len(match[0]), text)
    depth = 0
    characters = []
    for character in text:
        depth -= character in ")]}"
        characters.append("_" if depth > 0 else character)
        depth += character in "([{"
        if depth > MOST_BRACKETS:
            raise CatalitError(f"has more than the limit of {MOST_BRACKETS} brackets inside one another")
    return "".join(characters)


def _split(text: str, divider: re.Pattern[str]) -> list[str]:
    if not divider.search(text):
        return [text]
    pieces = []
    start = 0
    for match in divider.finditer(_masked(text)):
        pieces.append(text[start : match.start()])
        start = match.end()
    return [*pieces, text[start:]]


def bases_of(parts: Sequence[Part]) -> set[Basis]:
    """The bases of the parts' loadings. A bare % counts as one by weight."""
    stated = {part.loading.basis for part in parts if part.loading}
    return {Basis.WEIGHT if basis is Basis.UNSTATED else basis for basis in stated}


def _with_named_loading(layers: list[Layer], named: Part) -> list[Layer]:
    unloaded = Part(named.text)
    if sum(layer.count(unloaded) for layer in layers) != 1:
        raise CatalitError(
            f"gives a loading for {named.text}, which is not one of its parts that lack one; "
            'put each loading before its part, as in "5 wt% Li/MgO"'
        )
    return [[named if part == unloaded else part for part in layer] for layer in layers]


def _spelt_out(layer: Layer, ratio: Ratio) -> Layer:
    """A run of symbols as a part for each, if the ratio has a number for each.

    `CuZnAl` becomes Cu, Zn and Al, and `ZnZrOx` becomes ZnOx and ZrOx.
    """
    run = _RUN_OF_ELEMENTS.fullmatch(layer[0].text) if len(layer) == 1 else None
    symbols = re.findall("[A-Z][a-z]?", run[1]) if run else []
    if run is None or len(symbols) != len(ratio.numbers) or run[1].isupper():
        return layer
    return [Part(symbol + ("Ox" if run[2] else "")) for symbol in symbols]


def _shared_out(parts: Layer, ratio: Ratio) -> Layer | None:
    """The parts with the ratio's shares as their loadings; None if the ratio is not of these parts."""
    if len(parts) != len(ratio.numbers):
        return None
    names = [without_form(part.text) for part in parts]
    labels = list(ratio.labels) or names
    basis = ratio.basis
    if sorted(labels) != sorted(names):  # then they may name the element of each oxide
        names = [re.sub(r"\d*O[\dxyz]?\d?$", "", name) for name in names]
        basis = Basis.ATOMS
        if sorted(labels) != sorted(names) or ratio.basis is Basis.WEIGHT:
            return None
    loadings = ratio.loadings(basis)
    if ratio.labels:
        loadings = [loadings[labels.index(name)] for name in names]
    return [replace(part, loading=loading) for part, loading in zip(parts, loadings, strict=True)]
