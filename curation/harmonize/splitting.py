"""Completing records of CO₂ splitting from the identities that tie their fields together."""

import math

import numpy as np

from curation.harmonize import feed
from curation.harmonize.feed import CO2_FLOW, FEED_FRACTION, FLOW
from curation.harmonize.rows import Rows, disagree
from schemas.physics import co2_splitting as physics

POWER, APPLIED_POWER, SEI = "power_w", "applied_power_w", "sei_kj_l"
CONVERSION, EFFICIENCY = "conversion_pct", "energy_efficiency_pct"
REPORTED_CONVERSION, REPORTED_EFFICIENCY = "reported_conversion_pct", "reported_energy_efficiency_pct"
OUTLET, BASIS, REPORTED_BASIS = "co2_outlet_fraction", "conversion_basis", "reported_conversion_basis"
# Fields that a required one can be derived from.
STAND_INS = {
    POWER: (SEI, APPLIED_POWER),
    FLOW: (SEI, CO2_FLOW),
    CONVERSION: (OUTLET, REPORTED_CONVERSION),
}
# Rounding, and the choice among 22.4, 24.2 and 24.5 L/mol, explain differences up to these.
_SEI_TOLERANCE = 0.05
_EFFICIENCY_TOLERANCE = 0.10


def _complete_energy(rows: Rows, sheet_volume: np.ndarray, sei_is_a_result: bool) -> None:
    """Power, flow and SEI from any two of them. `sheet_volume` is each row's own litre, in L/mol."""
    is_applied = rows.lacks(POWER) & rows.has(APPLIED_POWER)
    rows.put(
        is_applied, POWER, rows[APPLIED_POWER], "derived", "the applied power, as no discharge power is given"
    )
    rows.set(is_applied, "power_kind", "applied")
    power, flow, sei = rows[POWER], rows[FLOW], rows[SEI]
    if SEI in rows.molar_volume:
        rows.put(
            rows.has(SEI) & np.isnan(rows.molar_volume[SEI]) & (sheet_volume != physics.MOLAR_VOLUME_L_MOL),
            SEI,
            sei * sheet_volume / physics.MOLAR_VOLUME_L_MOL,
            "assumed",
            lambda at: f"per litre of the sheet's own flow, at {sheet_volume[at]:.5g} L/mol",
        )
    computed = physics.sei_kj_l(power, flow)
    outcome = ", which is stored" if sei_is_a_result else "; correct one, or leave it empty"
    rows.say(
        disagree(sei, computed, _SEI_TOLERANCE),
        "warning" if sei_is_a_result else "error",
        lambda at: (
            f"the SEI of {sei[at]:.4g} kJ/L disagrees with the {computed[at]:.4g} kJ/L "
            f"that power and flow give{outcome}"
        ),
        SEI,
    )
    is_faulty = rows.is_explained(POWER, FLOW, SEI, APPLIED_POWER)
    for name in (POWER, FLOW):
        rows.explain(is_faulty & ~rows.has(name), name)
    if not sei_is_a_result and SEI in rows.places:
        is_alone = rows.has(SEI) & rows.lacks(POWER) & rows.lacks(FLOW)
        rows.refuse(is_alone, SEI, "an SEI alone fixes neither power nor flow; give one of them beside it")
        for name in (POWER, FLOW):
            rows.explain(is_alone, name)
    if sei_is_a_result:
        rows.put(~np.isnan(computed), SEI, computed, "derived", "60 · power / flow")
    rows.put(
        rows.lacks(POWER) & rows.has(SEI) & rows.has(FLOW),
        POWER,
        sei * flow / 60,
        "derived",
        "SEI · flow / 60",
    )
    rows.put(
        rows.lacks(FLOW) & rows.has(SEI) & rows.has(POWER),
        FLOW,
        60 * power / sei,
        "derived",
        "60 · power / SEI",
    )


def _take_conversion(rows: Rows, feed_fraction: np.ndarray) -> None:
    """The conversion and its basis as reported, from whichever column gives them."""
    rows.set(rows.has(CONVERSION) & ~rows.has(REPORTED_CONVERSION), REPORTED_CONVERSION, rows[CONVERSION])
    from_reported = rows.lacks(CONVERSION) & rows.has(REPORTED_CONVERSION)
    rows.set(from_reported, CONVERSION, rows[REPORTED_CONVERSION])
    rows.set(from_reported & rows.has(REPORTED_BASIS), BASIS, rows[REPORTED_BASIS])

    outlet = rows[OUTLET]
    apparent = physics.apparent_conversion_pct(outlet, feed_fraction)
    rows.refuse(
        rows.lacks(CONVERSION) & (apparent < 0),
        OUTLET,
        lambda at: (
            f"the CO₂ outlet fraction of {outlet[at]:g} is above the feed's {feed_fraction[at]:g}; check both"
        ),
        "impossible",
    )
    from_outlet = rows.lacks(CONVERSION) & rows.has(OUTLET)
    rows.put(from_outlet, CONVERSION, apparent, "derived", "1 − outlet fraction / feed fraction")
    rows.set(from_outlet, BASIS, "concentration")

    rows.explain(~rows.has(CONVERSION) & rows.is_explained(*STAND_INS[CONVERSION]), CONVERSION)
    rows.set(rows.has(CONVERSION) & ~rows.has(BASIS), BASIS, "unstated")
    rows.set(rows.has(CONVERSION) & ~rows.has(REPORTED_BASIS), REPORTED_BASIS, rows[BASIS])


def _correct_conversion(rows: Rows, feed_fraction: np.ndarray) -> None:
    """Afterwards the basis describes the stored conversion, so that nothing is corrected twice."""
    apparent = rows[CONVERSION]
    by_concentration = rows.has(CONVERSION) & (rows[BASIS] == "concentration")
    rows.put(
        by_concentration,
        CONVERSION,
        physics.corrected_conversion_pct(apparent, feed_fraction),
        "corrected",
        lambda at: (
            f"{apparent[at]:g}% by concentration, corrected for gas expansion "
            f"with a feed fraction of {feed_fraction[at]:g}"
        ),
    )
    rows.set(by_concentration, BASIS, "corrected")
    rows.say(
        rows.has(CONVERSION) & (rows[BASIS] == "unstated"),
        "warning",
        "the conversion basis is unstated: if uncorrected for expansion, it is up to 1.5 times too high",
    )


def _likely_cause(ratio: float, conversion: float, feed_fraction: float) -> str:
    """Why a reported efficiency might be `ratio` times ours."""
    for factor, cause in (
        (1000, "a factor of 1,000, as between J and kJ or mL and L"),
        (100, "a factor of 100, as between a fraction and a percentage"),
        (60, "a factor of 60, as between seconds and minutes"),
    ):
        if any(math.isclose(ratio, wrong, rel_tol=0.15) for wrong in (factor, 1 / factor)):
            return cause
    expansion = (1 + feed_fraction / 2) / (1 + feed_fraction * conversion / 200)
    if any(math.isclose(ratio, wrong, rel_tol=0.09) for wrong in (expansion, 1 / expansion)):
        return "no expansion correction in one of the two" + (", or applied power" if ratio < 1 else "")
    if feed_fraction < 1 and math.isclose(ratio, 1 / feed_fraction, rel_tol=0.1):
        return "the total flow counted as CO₂"
    if ratio < 1:
        return "applied power in the reported efficiency"
    return "applied power in the power column, and discharge power in the reported efficiency"


def _complete_efficiency(rows: Rows, feed_fraction: np.ndarray) -> None:
    conversion, sei, reported = rows[CONVERSION], rows[SEI], rows[REPORTED_EFFICIENCY]
    computed = physics.energy_efficiency_pct(conversion, sei, feed_fraction)
    rows.refuse(
        computed > 100,
        EFFICIENCY,
        lambda at: (
            f"{conversion[at]:g}% conversion at {sei[at]:.4g} kJ/L is an energy efficiency of "
            f"{computed[at]:.4g}%, and above 100% is impossible; check the values and their units"
            f"{rows.cells_of(at, POWER, FLOW, SEI, CONVERSION)}"
        ),
        "energy_balance",
    )
    is_possible = computed <= 100
    rows.put(
        is_possible, EFFICIENCY, computed, "derived", "conversion · feed fraction · 282.96 / (SEI · 24.24)"
    )
    differs = disagree(reported, computed, _EFFICIENCY_TOLERANCE) & (np.abs(reported - computed) > 0.05)
    is_impossible = rows.nowhere()
    for at in np.flatnonzero(is_possible & differs & (reported * computed > 0)).tolist():
        cause = _likely_cause(reported[at] / computed[at], conversion[at], feed_fraction[at])
        message = (
            f"the reported energy efficiency of {reported[at]:g}% disagrees with our {computed[at]:.3g}%"
        )
        is_impossible[at] = reported[at] > 100 and "factor" not in cause
        if is_impossible[at]:
            rows.say_at(at, "error", f"{message}, and is impossible; check the value", REPORTED_EFFICIENCY)
        else:
            rows.say_at(at, "warning", f"{message} (likely cause: {cause})", REPORTED_EFFICIENCY)
    rows.clear(is_impossible, REPORTED_EFFICIENCY)


def complete(rows: Rows, has_results: bool) -> None:
    """Derive what follows from the fields that are given. Conditions have no results."""
    sheet_volume = feed.refer_flows(rows)
    feed.complete(rows)
    _complete_energy(rows, sheet_volume, sei_is_a_result=has_results)
    if has_results:
        feed_fraction = np.where(rows.has(FEED_FRACTION), rows[FEED_FRACTION], 1)
        _take_conversion(rows, feed_fraction)
        _correct_conversion(rows, feed_fraction)
        _complete_efficiency(rows, feed_fraction)
