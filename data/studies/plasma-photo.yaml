format: 1
name: plasma-photo
title: Plasma-coupled photocatalytic CO₂ reduction to syngas
# One reactor's runs: a setting stays on one side of every split. With several labs, make this [lab].
hold_out: [power_w, dosage_mg, flow_ml_min, humidity_pct, light_mw_cm2]

fields:
  power_w: {label: Discharge power, unit: W, min: 0, plausible: [0, 100000], required: true, headers: [Power, P, Plasma power]}
  dosage_mg:
    {label: Catalyst dosage, unit: mg, above: 0, plausible: [0.01, 10000000], required: true, headers: [Dosage, Catalyst mass, Catalyst amount]}
  flow_ml_min: {label: Gas flow, unit: mL/min, above: 0, plausible: [0.01, 1000000], required: true, headers: [Flow, Flow rate, CO2 flow]}
  humidity_pct: {label: Relative humidity, unit: "%", min: 0, max: 100, required: true, headers: [Humidity, RH]}
  light_mw_cm2: {label: Light intensity, unit: mW/cm², min: 0, plausible: [0, 100000], required: true, headers: [Light, Irradiance]}

  co2_conversion_pct: {label: CO₂ conversion, role: target, unit: "%", min: 0, max: 100, headers: [Conversion]}
  co_yield_mmol_g_h: {label: CO yield, role: target, unit: mmol/g/h, min: 0}
  h2_yield_mmol_g_h: {label: H₂ yield, role: target, unit: mmol/g/h, min: 0}

  # A yield per gram rewards using less catalyst. These do not.
  co_rate_mmol_h: {label: CO rate, role: note, unit: mmol/h, formula: co_yield_mmol_g_h * dosage_mg / 1000}
  h2_rate_mmol_h: {label: H₂ rate, role: note, unit: mmol/h, formula: h2_yield_mmol_g_h * dosage_mg / 1000}
  co_mmol_kwh:
    {label: CO per discharge energy, role: note, unit: mmol/kWh, formula: co_yield_mmol_g_h * dosage_mg / power_w}
  h2_mmol_kwh:
    {label: H₂ per discharge energy, role: note, unit: mmol/kWh, formula: h2_yield_mmol_g_h * dosage_mg / power_w}

derived:
  power_per_flow: power_w / flow_ml_min
  dosage_per_flow: dosage_mg / flow_ml_min
  light_per_flow: light_mw_cm2 / flow_ml_min
  humidity_by_light: humidity_pct * light_mw_cm2
  power_by_light: power_w * light_mw_cm2
  humidity_by_flow: humidity_pct * flow_ml_min
  inverse_flow: 1 / flow_ml_min
  power_per_dosage: power_w / dosage_mg
  dosage_by_light: dosage_mg * light_mw_cm2
