"""The identities of CO₂ splitting, CO₂ → CO + ½ O₂. Each works on numbers and on arrays.

X is the molar conversion, γ the CO₂ share of the feed, ΔH the enthalpy of the reaction and Vₘ the molar
volume at which flows are stored.
"""

from schemas.units import MOLAR_VOLUME_L_MOL, Values

ENTHALPY_KJ_MOL = 282.96


def sei_kj_l(power_w: Values, flow_ml_min: Values) -> Values:
    """The specific energy input in kJ/L: SEI = 60 · P / F."""
    return 60 * power_w / flow_ml_min


def energy_limit_pct(sei: Values, co2_feed_fraction: Values) -> Values:
    """The conversion that `sei` [kJ/L] gives at 100% efficiency: SEI · Vₘ / (γ · ΔH). It may exceed 100."""
    return 100 * sei * MOLAR_VOLUME_L_MOL / (co2_feed_fraction * ENTHALPY_KJ_MOL)


def energy_efficiency_pct(conversion_pct: Values, sei: Values, co2_feed_fraction: Values) -> Values:
    """The share of the energy input that the products store: X · γ · ΔH / (SEI · Vₘ), with `sei` in kJ/L."""
    return 100 * conversion_pct / energy_limit_pct(sei, co2_feed_fraction)


def corrected_conversion_pct(apparent_pct: Values, co2_feed_fraction: Values) -> Values:
    """The molar conversion behind an apparent one, x: X = x / (1 + γ(1 − x)/2).

    Each mole that is split gives one and a half, so part of the fall in concentration is only expansion.
    """
    return apparent_pct / (1 + co2_feed_fraction * (1 - apparent_pct / 100) / 2)


def apparent_conversion_pct(co2_outlet_fraction: Values, co2_feed_fraction: Values) -> Values:
    """The relative fall in CO₂ concentration from inlet to outlet: x = 1 − y_out / γ."""
    return 100 * (1 - co2_outlet_fraction / co2_feed_fraction)
