"""What the words of a header say that its column holds."""

import re
from enum import Enum, auto

from curation.drafting.profiles import Profile
from schemas.chemistry.compounds import read_compound
from schemas.errors import CatalitError
from schemas.units import is_common_unit, plain_text


class Topic(Enum):
    RESULT = auto()
    BOOKKEEPING = auto()
    CATALYST = auto()
    GEOMETRY = auto()
    CONDITION = auto()
    # The amount of a gas or a liquid, which may have been fed or formed.
    SPECIES = auto()
    # A voltage or a current: one of them is set, and the other responds.
    ELECTRICAL = auto()
    UNKNOWN = auto()


def _any_of(entries: str) -> re.Pattern[str]:
    """A pattern for any of these comma-separated patterns as whole words. `*` stands for any ending."""
    patterns = [entry.strip().replace("*", r"\w*") for entry in entries.split(",")]
    return re.compile(rf"(?i)(?<![^\W\d])(?:{'|'.join(patterns)})(?![^\W\d])")


_SPECIES_NAMES = {
    "methane": "CH4",
    "hydrogen": "H2",
    "oxygen": "O2",
    "nitrogen": "N2",
    "water": "H2O",
    "steam": "H2O",
    "carbon dioxide": "CO2",
    "carbon monoxide": "CO",
    "carbon": "C",
    "methanol": "CH3OH",
    "meoh": "CH3OH",
}
_SPECIES = (
    r"CO2|COx|(?-i:CO|NO)|CH4|H2O2?|H2|O[23]|N2O?|NH3|NO[2x]|HONO|HNO[23]|CH3OH|HCOOH?|HCHO|CH3COOH|EtOH|DME"
    r"|C\d+H\d+(?:OH?)?|C[2-9](?:-C?\d+)?[+=]?|ethanol|ethane|ethylene|ethene|acetylene|propane|propylene|propanol"
    r"|formate|formic acid|acetate|acetic acid|formaldehyde|ammonia|ozone|syngas|olefins?|paraffins?|aromatics"
    r"|hydrocarbons?|oxygenates?|alcohols?|" + "|".join(_SPECIES_NAMES)
)
_ONE_SPECIES = re.compile(rf"(?i)(?<![^\W_])(?:{_SPECIES})(?![^\W_])")
# X(CH4), S_CO, SCO2, rCO, jCO, and C2y, COs. Only a capital X, S or Y is beyond doubt: x and y are mole fractions.
_RESULT_SYMBOL = re.compile(
    rf"^(?:[XSYrRj]|FE|fe|s(?= ))[ (-]*(?i:{_SPECIES}|co|total|tot)(?![^\W_])|^(?i:{_SPECIES})(?:[ys]| ?[XSY])$"
    r"|\bFE\b|^[ηα]|^R\^?2$|^[Tt] ?(?:10|50|90)$|^Ea$|±"
)
_FEED = _any_of(r"feed*, fed, inlet, input, initial, in$, ^reac, raw materials?, reactants?, supplied")
_RESULT = _any_of(r"""
    conv, conversions?(?! temp), converted, select(?:iv*)?, sel, yields?, (?<!co)efficien*, eff, productiv*, produced,
    production(?! (?:method|route)), formed, formation(?! (?:energ|enthalp)*), (?<!of )generat(?:ed|ion), evolution,
    evolved, sty, tof, ton, turnover*, ee, ec, aq[ye], qe, qy, ipce, sth, farad*, activity, performance,
    (?<!of )outlet, out, exit, effluent, off ?gas, tail gas, unreacted, unconverted, (?:main|major|by) ?products?,
    (?<=.)products?, products?(?=.), o/p, olefin/paraffin, solar to, splitting$, cb$, energy per, cost of energy,
    syngas ratio, (?:energy|power|electricity) (?:cost|requirement|demand), (?:energy|electricity) consum*, sec$,
    (?:CO2|CH4|O2) consum*, balance(?! gas), closure, recovery, removal, degradation, deactivat*, decay, loss,
    retention, stability(?! test), lifetime, durability, coke, coking, (?:carbon|c) (?:deposit*|accumul*|laydown),
    deposited (?:carbon|c), spent, used (?:cat|sample)*, (?:after|post) ?(?:the )?(?:reaction|test|run|use|mortem)*,
    released, activation energy, light ?off, onset, tafel, partial current, photocurrent, chain growth,
    expansion factor, errors?, err, uncertaint*, sd, std$, stdev, std dev*, deviation, rmse, residual, predict*,
    results?, response, outcome, target$, score, objective, rank*, umsatz, ausbeute, selektivität, rendement
""")
_RESULT_IN_CHINESE = re.compile("转化率|选择性|收率|产率|效率")
_RATE = _any_of("rates?")
_SET_RATE = _any_of(
    "flow*, feed*, heating, cooling, ramp*, scan, sweep, stir*, rotation, pulse, repetition, gas rate"
)
_RATE_UNIT = re.compile(r"mol.*(?:g|cm|m\^?-?2|kWh)")
_PRESSURE_UNIT = re.compile("(?i)m?bar[ag]?|[hkm]?Pa|atm|torr|psi[ag]?")
_BOOKKEEPING_WORD = _any_of("""
    no, nr, num, number, n°, id, idx, index, serial, key, code, label, name, run, entry, exp, expt, experiment, test,
    trial, row, record, point, data, dataset, sample, specimen, replicate, repeat, rep, iteration, round, batch,
    campaign, series, set, split, fold, train, cluster, class, group, order, unnamed, article, paper, publication, pub,
    published, ref, reference, study, literature, first, authors?, title, journal, publisher, volume(?= no), issue,
    pages?, year, date, timestamp, operator, user, country, institution, url, link, file, filename, notebook, notes?,
    comments?, remarks?, status, of, the, s(?= no), sl, sr(?= no), kmeans, pca, umap, tsne, s/n, case,
    source(?= (?:no|nr|num)), lab ?book, cat(?:alyst)?(?= (?:no|nr|num))
""")
_BOOKKEEPING = _any_of("id$, identifier, cluster(?! (?:size|diam)), year, date, doi, comments?, remarks?")
_PAPER = _any_of("article, paper, publication, pub, ref, reference, study, literature")
_CATALYST_NAME = _any_of(
    "^(?:(?:photo|electro)?catalyst|cat|material|sample)(?: (?:name|id|code|label|no))?$, ^name$"
)
_PRETREATMENT = _any_of("""
    t?calc, calcin*, anneal*, dry(?:ing)? (?:temp|time)*, ag(?:e?ing), pre ?treat*, pre ?reduc*, activation, pyroly*,
    carboni[sz]*, hydrothermal, solvothermal, sinter*, milling, synthes*, prep, prepar*, precursor*, impregn*,
    (?:co)?precipit*, sol gel, combustion method
""")
_REDUCTION = _any_of("t?red, (?<!CO2 )reduc(?:tion|ed|ing)(?! agent)")
_CATALYST_CHARGE = _any_of("""
    (?:(?:photo)?cat(?:alyst)?|sample) (?:mass|weight|amount|dos*|conc*|load*|charge|volume), [mw] ?cat,
    (?:mass|weight|amount) of (?:the )?(?:photo)?cat*
""")
_CATALYST = _any_of(r"""
    (?:photo|electro|co)?catalysts?, cat, materials?, formula, composition, metals?, metallic, active, supports?,
    carrier(?! gas), promot[eo]rs?, dop(?:ant|ing|ed)s?, additives?, ad(?=\d), (?-i:[MAB])(?= ?\d\b), [ab] site,
    cations?, anions?, elements?, alloy, oxides?, zeolites?, perovskite, mof, ligands?, semiconductor, sensiti[sz]er,
    binder, ionomer, packing, beads?, family, morpholog*, facet, (?<!reaction )phase, structure, crystal*, lattice, s? ?bet, ssa,
    surface area, specific surface, pores?, porosity, particle, grain, dispersion, basicity, acidity, (?:acid|basic) sites?,
    vacanc*, uptake, tpr, tpd, reducibility, band ?gap, (?:conduction|valence) band, d.band, work function,
    electronegativ*, ioni[sz]ation, electron affinity, (?:atomic|ionic|covalent) *, atom (?:number|no), valence,
    oxidation state, (?:formation|binding|adsorption|cohesive) (?:energ|enthalp)*, (?:heat|enthalpy) of *,
    (?:melting|boiling) point, molar mass, molecular weight, mw, tolerance factor, coordination, si/al, method,
    modifiers?, cathode, anode, conductivity, period, ^eg$, H2 consum*
""")
_CATALYST_SHARE = _any_of("loadings?, content, wt")
_GEOMETRY = _any_of("""
    (?<!band )gap, reactor(?! (?:temp|press|wall temp|t$|p$))*, (?:inter ?)?electrodes? (?:dist|spac|length|diam|area|width)*,
    (?:inner|outer|ground|hv|high voltage) electrode, (?:discharge|plasma|bed|tube|zone) (?:length|volume|height|diameter),
    (?:inner|outer|internal|nozzle) diameter, ^length, ^diameter, (?:barrier|wall) thickness, dielectric, barrier,
    cell (?:type|design|configuration), (?:plasma|discharge) type, (?:irradiat|illuminat)* area
""")
_ELECTRICAL = _any_of(
    "volt*, potential, overpotential, current, bias, ^[uvei] ?(?:dis|cell|app|pp|rms)*, ^j$"
)
_CONDITION = _any_of("""
    temp*, pressure, press, ^[tp]$, flow*, [gwl]hsv, sv, space (?:velocity|time), w/f, residence, contact, time,
    duration, tos, cycles?, power, sei, sie, energy (?:input|density), freq*, duty, pulse*, light, lamp, wavelength,
    intensity, irradia*, illumina*, ph, electrolyte, [ca]+(?:th|n)olyte, solvent, base, reagent, substrate, sacrificial,
    scavenger, membrane, equiv*, stir*, humidity, dilu*, inert, carrier gas, balance gas, (?-i:Ar|He), argon, helium,
    heating, ramp, scan, s/c, o/c, steam to carbon, reductant, oxidant, agent, recycle, reference electrode
""")
_FEED_RATIO = re.compile(r"(?i)\b(?:CO2|CH4|H2|O2|N2|H2O) ?(?:[/:]|to|) ?(?:CO2|CH4|H2|O2|N2|H2O)\b")
_AMOUNT = _any_of(
    "conc*, mass, (?<!molecular )weight, amount, dos(?:e|age), load*, content, share, frac*, wt, mol, percent*"
)
_SIGNED = _any_of(
    "energy, enthalpy, entropy, potential, overpotential, bias, log, ln, affinity, change, shift, Δ*"
)


def words_of(column: Profile) -> str:
    """A column's label with spaces between its words: `calcTemp_1` as `calc Temp 1`."""
    spaced = re.sub(
        r"(?<=[a-z]{2})(?=[A-Z][a-z\d]|CO|CH)|(?<=\d)(?=[a-z]{3})|[_.]|(?<=[^\W\d]{2})-(?=[^\W\d])",
        " ",
        plain_text(column.label),
    )
    return " ".join(spaced.split())


def species_in(column: Profile) -> set[str]:
    """The gases and liquids that a header names, each in one spelling. `Co` is cobalt, and `co` is CO."""
    words = re.sub(r"\bco\b(?! ?(?:cat|prec|impr|load))", "CO", words_of(column))
    words = re.sub(r"^[XSYxyp](?=[CHNO][A-Z\d])", "", words)
    return {_SPECIES_NAMES.get(name.lower(), name.upper()) for name in _ONE_SPECIES.findall(words)}


def species_fed(column: Profile) -> set[str]:
    """The species that a header shows to be in the feed, as `CH4 conversion` and `H2/CO2` do."""
    words = words_of(column)
    consumed = re.search(r"(?i)conv|^(?-i:X)", words)
    return species_in(column) if consumed or _FEED.search(words) or _FEED_RATIO.search(words) else set()


def names_paper(column: Profile) -> bool:
    """Whether a header of bookkeeping, such as `Article no.`, is about the paper itself."""
    words = words_of(column)
    return bool(_PAPER.search(words)) and not re.search("(?i)year|date|type|page|note", words)


def names_catalyst(column: Profile) -> bool:
    """Whether a header is no more than `Catalyst`, `Sample ID` or the like."""
    return bool(_CATALYST_NAME.search(words_of(column)))


def is_amount_of(amount: Profile, name: Profile, adjacent: bool) -> bool:
    """Whether a header such as `Metal 1 loading` gives the amount of what `Metal 1` names.

    A bare `Loading` does so only in the next column.
    """
    subject = _subject(_AMOUNT.sub("", words_of(amount)))
    says_amount = bool(_AMOUNT.search(words_of(amount)) or re.search("%|percent|mol$", amount.unit))
    return says_amount and (subject == _subject(words_of(name)) or (adjacent and not subject))


def _subject(words: str) -> str:
    return re.sub(r"(?i)\b(?:name|type|of)\b|\W", "", words).lower()


def is_reduction(column: Profile) -> bool:
    return bool(_REDUCTION.search(words_of(column)))


def may_be_negative(column: Profile) -> bool:
    return bool(_SIGNED.search(words_of(column))) and not re.search("(?i)input|density", column.label)


def _is_result(column: Profile, words: str) -> bool:
    if _RESULT.search(words) or _RESULT_IN_CHINESE.search(words):
        return True
    if _FEED.search(words):
        return False
    symbol = _RESULT_SYMBOL.search(words) or (words in ("X", "S", "Y") and column.unit == "%")
    rate = _RATE.search(words) and not (_SET_RATE.search(words) or _PRETREATMENT.search(words))
    return bool(symbol or rate)


def _is_bookkeeping(column: Profile, words: str) -> bool:
    if words == "NO" and (column.unit or (column.known_numbers % 1).any()):
        return False  # nitric oxide
    other_words = re.sub(r"[\W\d]", "", _BOOKKEEPING_WORD.sub("", words))
    only_bookkeeping = not other_words and (_BOOKKEEPING_WORD.search(words) or words == "#")
    return not column.unit and bool(only_bookkeeping or _BOOKKEEPING.search(words))


def is_solid(word: str) -> bool:
    """Whether a word is the formula of something that a catalyst is made of, such as `Ni` or `Al2O3`."""
    if not re.search("[A-Z][a-z]", word) or word in ("Ar", "He", "Re", "In", "At", "As", "Pr"):
        return False
    try:
        return bool(read_compound(word, {}))
    except CatalitError:
        return False


def _topic_of_input(column: Profile, words: str) -> Topic:
    """Tests are in order of precedence: a calcination temperature is of the catalyst, not a condition."""
    by_weight = "wt" in column.unit.lower() or column.unit.lower().startswith("at")
    if _PRETREATMENT.search(words) or (is_reduction(column) and not _ELECTRICAL.search(words)):
        return Topic.CATALYST
    if _FEED.search(words) or _FEED_RATIO.search(words) or (_CATALYST_CHARGE.search(words) and not by_weight):
        return Topic.CONDITION
    if _GEOMETRY.search(words) and not re.search("(?i)packing|bead|catalyst|support", words):
        return Topic.GEOMETRY
    if _CATALYST.search(words) and not re.search("(?i)gas|electrolyte|(?<!melting )temp|flow", words):
        return Topic.CATALYST
    if _ELECTRICAL.search(words) or (column.unit or words) in ("V", "kV", "mA"):
        return Topic.ELECTRICAL
    if _CONDITION.search(words) or _PRESSURE_UNIT.fullmatch(column.unit):
        return Topic.CONDITION
    if species_in(column) and column.is_numeric:
        return Topic.RESULT if _RATE_UNIT.search(column.unit) else Topic.SPECIES
    if by_weight or _CATALYST_SHARE.search(words) or any(map(is_solid, re.split("[ /:()-]", words))):
        return Topic.CATALYST
    is_bare_unit = len(words) > 1 and is_common_unit(words)
    return Topic.CONDITION if _AMOUNT.fullmatch(words) or is_bare_unit else Topic.UNKNOWN


def topic_of(column: Profile) -> Topic:
    words = words_of(column)
    if _is_bookkeeping(column, words):
        return Topic.BOOKKEEPING
    return Topic.RESULT if _is_result(column, words) else _topic_of_input(column, words)
