"""Completing a record of CO₂ splitting from the identities that tie its fields together."""

import math
import re

from curation.harmonize.record import Record, Step
from schemas import physics
from schemas.units import molar_volume_l_mol, plain_text

POWER, FLOW, SEI = "power_w", "flow_ml_min", "sei_kj_l"
CONVERSION, EFFICIENCY = "conversion_pct", "energy_efficiency_pct"
REPORTED_CONVERSION, REPORTED_EFFICIENCY = "reported_conversion_pct", "reported_energy_efficiency_pct"
FEED, OUTLET, BASIS = "co2_feed_fraction", "co2_outlet_fraction", "conversion_basis"
FLOWS = (FLOW, "co2_flow_ml_min", "diluent_flow_ml_min")
# Fields that a required one can be derived from.
STAND_INS = {
    POWER: (SEI, "applied_power_w"),
    FLOW: (SEI, "co2_flow_ml_min"),
    CONVERSION: (OUTLET, REPORTED_CONVERSION),
}
# Rounding, and the choice among 22.4, 24.2 and 24.5 L/mol, explain differences up to these.
_SEI_TOLERANCE = 0.05
_EFFICIENCY_TOLERANCE = 0.10


def _refer_flows(record: Record) -> float:
    """Put flows on the sheet's own reference temperature. Returns the state of its litre, in L/mol."""
    reference, volume = record.number("flow_reference_k"), physics.MOLAR_VOLUME_L_MOL
    for name in reversed([name for name in FLOWS if name in record.conversions]):
        convert = record.conversions[name]
        volume = convert.molar_volume or physics.MOLAR_VOLUME_L_MOL
        if reference and convert.state_assumed:
            flow = float(record.values[name]) * volume / molar_volume_l_mol(reference)
            volume = molar_volume_l_mol(reference)
            record.steps = [step for step in record.steps if step.field != name or step.kind == "qualified"]
            record.put(name, flow, "converted", f"from a standard flow at {reference:g} K and 1 atm")
        elif convert.molar_volume is None:
            record.steps.append(Step(name, "assumed", "the flow is at 24.24 L/mol (about 295 K and 1 atm)"))
    return volume


def _complete_feed(record: Record) -> None:
    total, co2, diluent = map(record.number, FLOWS)
    feed = record.number(FEED)
    if record.explained & set(FLOWS):
        record.explained.add(FLOW)
        return
    if total is None and co2:
        total = co2 / (feed or 1) if diluent is None else co2 + diluent
        record.put(FLOW, total, "derived", "from the CO₂ flow and what dilutes it")
    if total and feed is None and (co2 or diluent is not None):
        co2 = co2 or total - (diluent or 0)
        if 0 < co2 <= total * 1.001:
            record.put(FEED, min(co2 / total, 1), "derived", "the CO₂ flow over the total flow")
        else:
            record.refuse(
                FEED, f"the flows of the gases do not fit a total of {total:g} mL/min", "impossible"
            )
    gas = plain_text(str(record.values.get("feed_gas", "")))
    diluted = re.search(r"(?i)\b(?:ar|he|n2|h2|ch4|o2|h2o|air|argon|helium|nitrogen)\b", gas)
    if diluted and FEED not in {*record.values, *record.explained}:
        record.refuse(FEED, f'the feed "{gas}" is not pure CO₂; give its CO₂ feed fraction', "diluted_feed")


def _complete_energy(record: Record, sheet_volume: float) -> None:
    if POWER not in {*record.values, *record.explained} and (applied := record.number("applied_power_w")):
        record.put(POWER, applied, "derived", "the applied power, as no discharge power is given")
        record.values["power_kind"] = "applied"
    power, flow, sei = map(record.number, (POWER, FLOW, SEI))
    if sei and record.conversions[SEI].molar_volume is None and sheet_volume != physics.MOLAR_VOLUME_L_MOL:
        sei *= sheet_volume / physics.MOLAR_VOLUME_L_MOL
        record.put(SEI, sei, "assumed", f"per litre of the sheet's own flow, at {sheet_volume:.5g} L/mol")
    if power and flow:
        ours = physics.sei_kj_l(power, flow)
        if sei and not math.isclose(sei, ours, rel_tol=_SEI_TOLERANCE):
            message = f"the SEI of {sei:.4g} kJ/L disagrees with the {ours:.4g} kJ/L that power and flow give"
            record.say("warning", f"{message}, which is stored", SEI)
        record.put(SEI, ours, "derived", "60 · power / flow")
    elif record.explained & {POWER, FLOW, SEI, "applied_power_w"}:
        record.explained |= {POWER, FLOW} - record.values.keys()
    elif sei and flow:
        record.put(POWER, sei * flow / 60, "derived", "SEI · flow / 60")
    elif sei and power:
        record.put(FLOW, 60 * power / sei, "derived", "60 · power / SEI")


def _from_outlet(record: Record, outlet: float, feed: float) -> None:
    apparent = physics.apparent_conversion_pct(outlet, feed)
    if apparent < 0:
        message = f"the CO₂ outlet fraction of {outlet:g} is above the feed's {feed:g}; check both"
        record.refuse(OUTLET, message, "impossible")
        return
    record.put(CONVERSION, apparent, "derived", "1 − outlet fraction / feed fraction")
    record.values[BASIS] = "concentration"


def _complete_conversion(record: Record, feed: float) -> None:
    """Afterwards the basis describes the stored conversion, so that nothing is corrected twice."""
    values = record.values
    if CONVERSION in values:
        values.setdefault(REPORTED_CONVERSION, values[CONVERSION])
    elif CONVERSION in record.explained:
        return
    elif REPORTED_CONVERSION in values:
        values[CONVERSION] = values[REPORTED_CONVERSION]
        values[BASIS] = values.get("reported_conversion_basis", values.get(BASIS, "unstated"))
    elif OUTLET in values:
        _from_outlet(record, float(values[OUTLET]), feed)
    if CONVERSION not in values:
        record.explained |= {CONVERSION} if record.explained & set(STAND_INS[CONVERSION]) else set()
        return
    values.setdefault("reported_conversion_basis", values.setdefault(BASIS, "unstated"))
    if values[BASIS] == "concentration":
        apparent = float(values[CONVERSION])
        detail = (
            f"{apparent:g}% by concentration, corrected for gas expansion with a feed fraction of {feed:g}"
        )
        record.put(CONVERSION, physics.corrected_conversion_pct(apparent, feed), "corrected", detail)
        values[BASIS] = "corrected"
    elif values[BASIS] == "unstated":
        record.say(
            "warning",
            "the conversion basis is unstated: if uncorrected for expansion, it is up to 1.5 times too high",
        )


def _likely_cause(ratio: float, conversion: float, feed: float) -> str:
    """Why a reported efficiency might be `ratio` times ours."""
    for factor, cause in (
        (1000, "a factor of 1,000, as between J and kJ or mL and L"),
        (100, "a factor of 100, as between a fraction and a percentage"),
        (60, "a factor of 60, as between seconds and minutes"),
    ):
        if any(math.isclose(ratio, wrong, rel_tol=0.15) for wrong in (factor, 1 / factor)):
            return cause
    expansion = (1 + feed / 2) / (1 + feed * conversion / 200)
    if any(math.isclose(ratio, wrong, rel_tol=0.09) for wrong in (expansion, 1 / expansion)):
        return "no expansion correction in one of the two" + (", or applied power" if ratio < 1 else "")
    if feed < 1 and math.isclose(ratio, 1 / feed, rel_tol=0.1):
        return "the total flow counted as CO₂"
    if ratio < 1:
        return "applied power in the reported efficiency"
    return "applied power in the power column, and discharge power in the reported efficiency"


def _complete_efficiency(record: Record, feed: float) -> None:
    conversion, sei, reported = map(record.number, (CONVERSION, SEI, REPORTED_EFFICIENCY))
    if conversion is None or not sei:
        return
    ours = physics.energy_efficiency_pct(conversion, sei, feed)
    if ours > 100:
        message = f"{conversion:g}% conversion at {sei:.4g} kJ/L is an energy efficiency of {ours:.4g}%"
        record.refuse(
            EFFICIENCY, f"{message}, which is impossible; check power, flow and their units", "energy_balance"
        )
        return
    record.put(EFFICIENCY, ours, "derived", "conversion · feed fraction · 282.96 / (SEI · 24.24)")
    if reported and ours and not math.isclose(reported, ours, rel_tol=_EFFICIENCY_TOLERANCE, abs_tol=0.05):
        cause = _likely_cause(reported / ours, conversion, feed)
        message = f"the reported energy efficiency of {reported:g}% disagrees with our {ours:.3g}%"
        if reported > 100 and "factor" not in cause:
            record.refuse(REPORTED_EFFICIENCY, f"{message}, and is impossible; check the value")
        else:
            record.say("warning", f"{message} (likely cause: {cause})", REPORTED_EFFICIENCY)


def complete(record: Record, outcomes: bool) -> None:
    sheet_volume = _refer_flows(record)
    _complete_feed(record)
    _complete_energy(record, sheet_volume)
    if outcomes:
        feed = record.number(FEED) or 1.0
        _complete_conversion(record, feed)
        _complete_efficiency(record, feed)
