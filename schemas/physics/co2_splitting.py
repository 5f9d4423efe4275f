"""The identities of CO₂ splitting, CO₂ → CO + ½ O₂. Each works on numbers and on arrays."""

from typing import Any

ENTHALPY_KJ_MOL = 282.96
MOLAR_VOLUME_L_MOL = 24.24  # an ideal gas at about 295 K and 1 atm: the state in which flows are stored
STANDARD_MOLAR_VOLUME_L_MOL = 22.414  # 0 °C and 1 atm: sccm, slm and NmL/min
KJ_MOL_PER_EV = 96.485

Values = Any  # a float, an array or a Series


def sei_kj_l(power_w: Values, flow_ml_min: Values) -> Values:
    """Specific energy input."""
    return 60 * power_w / flow_ml_min


def energy_limit_pct(sei: Values, co2_feed_fraction: Values) -> Values:
    """The conversion that `sei` [kJ/L] would give at 100% energy efficiency. It may exceed 100."""
    return 100 * sei * MOLAR_VOLUME_L_MOL / (co2_feed_fraction * ENTHALPY_KJ_MOL)


def energy_efficiency_pct(conversion_pct: Values, sei: Values, co2_feed_fraction: Values) -> Values:
    """The share of the energy input that the products store."""
    return 100 * conversion_pct / energy_limit_pct(sei, co2_feed_fraction)


def corrected_conversion_pct(apparent_pct: Values, co2_feed_fraction: Values) -> Values:
    """The molar conversion behind a fall in CO₂ concentration, part of which is only gas expansion."""
    return apparent_pct / (1 + co2_feed_fraction * (1 - apparent_pct / 100) / 2)


def apparent_conversion_pct(co2_outlet_fraction: Values, co2_feed_fraction: Values) -> Values:
    """The fall in CO₂ concentration from inlet to outlet."""
    return 100 * (1 - co2_outlet_fraction / co2_feed_fraction)
