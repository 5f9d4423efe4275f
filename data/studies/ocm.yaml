format: 1
name: ocm
title: Oxidative coupling of methane, from the literature

fields:
  composition:
    label: Catalyst composition
    description: Every element but oxygen, support included, in mol%
    type: composition
    required: true
  promoter: {label: Promoter, type: category, default: none}
  preparation: {label: Preparation, type: category}
  temperature_k: {label: Temperature, unit: K, above: 0, required: true}
  ch4_pressure_bar: {label: CH₄ partial pressure, unit: bar, min: 0}
  o2_pressure_bar: {label: O₂ partial pressure, unit: bar, min: 0}
  ch4_o2_ratio: {label: CH₄/O₂ ratio, above: 0, required: true}
  pressure_bar: {label: Total pressure, unit: bar, above: 0}
  contact_time_s: {label: Contact time, unit: s, min: 0}

  c2_yield_pct: {label: C₂ yield, role: target, unit: "%", min: 0, max: 100, required: true}
  ch4_conversion_pct: {label: CH₄ conversion, role: outcome, unit: "%", min: 0, max: 100}
  c2_selectivity_pct: {label: C₂ selectivity, role: outcome, unit: "%", min: 0, max: 100}
