format: 1
name: dbd
title: CO₂ splitting in dielectric barrier discharge reactors
physics: co2_splitting

fields:
  power_w: {label: Discharge power, unit: W, above: 0, required: true}
  flow_ml_min:
    label: Flow rate
    description: Total feed, at 24.24 L/mol (about 295 K and 1 atm)
    unit: mL/min
    above: 0
    required: true
  frequency_khz: {label: Frequency, unit: kHz, above: 0}
  gap_mm: {label: Discharge gap, unit: mm, above: 0}
  length_mm: {label: Discharge length, unit: mm, above: 0}
  dielectric_constant: {label: Dielectric constant, min: 1}
  co2_feed_fraction: {label: CO₂ feed fraction, above: 0, max: 1, default: 1}
  power_kind: {label: Kind of power, type: category, choices: [discharge, applied], default: discharge}
  packing: {label: Packing, type: category, default: none}

  conversion_pct: {label: CO₂ conversion, role: target, unit: "%", min: 0, max: 100, required: true}
  energy_efficiency_pct: {label: Energy efficiency, role: target, unit: "%", min: 0, max: 100}

  sei_kj_l: {label: Specific energy input, role: note, unit: kJ/L, above: 0}
  conversion_basis:
    label: Conversion basis
    role: note
    type: category
    choices: [corrected, concentration, unstated]
    default: unstated
  co2_outlet_fraction: {label: CO₂ outlet fraction, role: note, min: 0, max: 1}
  reported_conversion_pct: {label: Reported conversion, role: note, unit: "%", min: 0, max: 100}
  reported_energy_efficiency_pct: {label: Reported energy efficiency, role: note, unit: "%", min: 0}
  dielectric: {label: Dielectric material, role: note, type: text}

derived:
  sei: 60 * power_w / flow_ml_min

rules:
  applied_power:
    when: power_kind == "applied"
    reason: the power is the applied power, of which the discharge takes an unknown share
    effect: exclude
  packed_bed:
    when: packing != "none"
    reason: the reactor is a packed bed
    effect: exclude
  diluted_feed:
    when: co2_feed_fraction < 1
    reason: the feed is diluted
    effect: exclude
