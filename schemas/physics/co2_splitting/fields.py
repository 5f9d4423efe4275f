"""The names of the fields that the physics of CO₂ splitting reads and writes."""

POWER = "power_w"
APPLIED_POWER = "applied_power_w"
POWER_KIND = "power_kind"
SEI = "sei_kj_l"

FLOW = "flow_ml_min"
CO2_FLOW = "co2_flow_ml_min"
DILUENT_FLOW = "diluent_flow_ml_min"
FEED_FRACTION = "co2_feed_fraction"
FEED_GAS = "feed_gas"

PACKING = "packing"
DIELECTRIC = "dielectric"

CONVERSION = "conversion_pct"
BASIS = "conversion_basis"
OUTLET = "co2_outlet_fraction"
EFFICIENCY = "energy_efficiency_pct"
REPORTED_CONVERSION = "reported_conversion_pct"
REPORTED_BASIS = "reported_conversion_basis"
REPORTED_EFFICIENCY = "reported_energy_efficiency_pct"
