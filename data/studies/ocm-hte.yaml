format: 1
name: ocm-hte
title: Oxidative coupling of methane, one lab's high-throughput screening
hold_out: [catalyst]

fields:
  catalyst: {label: Catalyst, role: note, type: text, required: true}
  composition:
    label: Active elements
    description: The elements on the support, in mol%; `none` for a bare support
    type: composition
    required: true
  support: {label: Support, type: category, default: none}
  temperature_c: {label: Temperature, unit: °C, above: -273.15, required: true}
  ar_flow_ml_min: {label: Ar flow, unit: mL/min, min: 0, required: true}
  ch4_flow_ml_min: {label: CH₄ flow, unit: mL/min, above: 0, required: true}
  o2_flow_ml_min: {label: O₂ flow, unit: mL/min, above: 0, required: true}

  c2_yield_pct: {label: C₂ yield, role: target, unit: "%", min: 0, max: 100, required: true}
  ch4_conversion_pct: {label: CH₄ conversion, role: target, unit: "%", min: 0, max: 100}
  c2h4_yield_pct: {label: C₂H₄ yield, role: target, unit: "%", min: 0, max: 100}
  c2h6_yield_pct: {label: C₂H₆ yield, role: target, unit: "%", min: 0, max: 100}

derived:
  total_flow: ar_flow_ml_min + ch4_flow_ml_min + o2_flow_ml_min
  ch4_o2: ch4_flow_ml_min / o2_flow_ml_min
  ar_fraction: ar_flow_ml_min / (ar_flow_ml_min + ch4_flow_ml_min + o2_flow_ml_min)
