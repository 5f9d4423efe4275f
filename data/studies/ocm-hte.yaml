format: 1
name: ocm-hte
title: Oxidative coupling of methane, one lab's high-throughput screening
hold_out: [catalyst]

fields:
  catalyst: {label: Catalyst, role: note, type: text, required: true, headers: [Name]}
  composition:
    label: Active elements
    description: A formula, such as Na2WO4/SiO2, or the mol% of the elements on the support; `none` for a bare one
    type: composition
    required: true
    kind: catalyst
    headers: [Formula]
    support_in: support
    slots:
      - [m1, m1_mol_pct]
      - [m2, m2_mol_pct]
      - [m3, m3_mol_pct]
  support: {label: Support, type: category, default: none, kind: catalyst}
  temperature_c: {label: Temperature, unit: °C, above: -273.15, plausible: [0, 1700], required: true, headers: [T, Temp]}
  ar_flow_ml_min: {label: Ar flow, unit: mL/min, min: 0, plausible: [0, 100000], required: true}
  ch4_flow_ml_min: {label: CH₄ flow, unit: mL/min, above: 0, plausible: [0.001, 100000], required: true}
  o2_flow_ml_min: {label: O₂ flow, unit: mL/min, above: 0, plausible: [0.001, 100000], required: true}

  c2_yield_pct: {label: C₂ yield, role: target, unit: "%", min: 0, max: 100, required: true}
  ch4_conversion_pct: {label: CH₄ conversion, role: target, unit: "%", min: 0, max: 100}
  c2h4_yield_pct: {label: C₂H₄ yield, role: target, unit: "%", min: 0, max: 100}
  c2h6_yield_pct: {label: C₂H₆ yield, role: target, unit: "%", min: 0, max: 100}

  m1: {label: M1, role: note, type: text}
  m1_mol_pct: {label: M1, role: note, unit: mol%, min: 0}
  m2: {label: M2, role: note, type: text}
  m2_mol_pct: {label: M2, role: note, unit: mol%, min: 0}
  m3: {label: M3, role: note, type: text}
  m3_mol_pct: {label: M3, role: note, unit: mol%, min: 0}

derived:
  total_flow: ar_flow_ml_min + ch4_flow_ml_min + o2_flow_ml_min
  ch4_o2: ch4_flow_ml_min / o2_flow_ml_min
  ar_fraction: ar_flow_ml_min / (ar_flow_ml_min + ch4_flow_ml_min + o2_flow_ml_min)

rules:
  yield_above_conversion:
    when: c2_yield_pct > ch4_conversion_pct
    reason: the C₂ yield is above the CH₄ conversion
    effect: refuse

ignore: [M1_atom_number, M2_atom_number, M3_atom_number, Support_ID, M2_mol, M3_mol, Total_flow, CT, CH4/O2,
         COy, CO2y, C2s, C2H6s, C2H4s, COs, CO2s]

sources:
  - file: oxidative_methane_coupling.csv
    url: https://raw.githubusercontent.com/ur-whitelab/BO-ICL/43d38efca6fd91116c7550625ffb7859b6185b54/paper/dataset/oxidative_methane_coupling.csv
    sha256: b942693b1269abb2113f1ab5c82f798ff68d44b66aadf1b7f99e565a7cb905b2
    credit: Nguyen et al., ACS Catal. 2020, 10, 921
    licence: not stated; the file is a third party's copy
    set: {citation: "Nguyen et al., ACS Catal. 2020, 10, 921"}
    # The file's headers give no units.
    map:
      Temp: temperature_c
      Ar_flow: ar_flow_ml_min
      CH4_flow: ch4_flow_ml_min
      O2_flow: o2_flow_ml_min
      CH4_conv: ch4_conversion_pct
      C2y: c2_yield_pct
      C2H4y: c2h4_yield_pct
      C2H6y: c2h6_yield_pct
