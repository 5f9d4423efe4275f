format: 1
name: ocm
title: Oxidative coupling of methane, from the literature

fields:
  composition:
    label: Catalyst composition
    description: A formula, such as 5 wt% Li/MgO, or the mol% of every element but oxygen, such as Mg:90 Li:10
    type: composition
    required: true
    kind: catalyst
    headers: [Catalyst, Formula, Catalyst formula]
    slots:
      - [cation_1, cation_1_mol_pct]
      - [cation_2, cation_2_mol_pct]
      - [cation_3, cation_3_mol_pct]
      - [cation_4, cation_4_mol_pct]
      - [cation_5, cation_5_mol_pct]
      - [cation_6, cation_6_mol_pct]
      - [anion_1, anion_1_mol_pct]
      - [anion_2, anion_2_mol_pct]
      - [support_1, support_1_mol_pct]
      - [support_2, support_2_mol_pct]
      - [support_3, support_3_mol_pct]
  promoter: {label: Promoter, type: category, default: none, kind: catalyst, headers: [Promotor]}
  preparation: {label: Preparation, type: category, kind: catalyst, headers: [Preparation method, Synthesis]}
  temperature_k: {label: Temperature, unit: K, above: 0, plausible: [273, 2000], required: true, headers: [T, Temp, Reaction temperature]}
  ch4_pressure_bar: {label: CH₄ partial pressure, unit: bar, min: 0, plausible: [0, 200], headers: [p(CH4)]}
  o2_pressure_bar: {label: O₂ partial pressure, unit: bar, min: 0, plausible: [0, 200], headers: [p(O2)]}
  ch4_o2_ratio: {label: CH₄/O₂ ratio, above: 0, required: true, headers: [CH4/O2, p(CH4)/p(O2)],
    formula: ch4_pressure_bar / o2_pressure_bar}
  pressure_bar: {label: Total pressure, unit: bar, above: 0, plausible: [0.001, 200], headers: [p, p total]}
  contact_time_s: {label: Contact time, unit: s, min: 0, plausible: [0, 10000]}

  c2_yield_pct: {label: C₂ yield, role: target, unit: "%", min: 0, max: 100, required: true, headers: [Y(C2)],
    bands: [15, 20, 25]}
  ch4_conversion_pct: {label: CH₄ conversion, role: outcome, unit: "%", min: 0, max: 100, headers: [X(CH4), Methane conversion]}
  c2_selectivity_pct: {label: C₂ selectivity, role: outcome, unit: "%", min: 0, max: 100, headers: [S(C2)]}

  cation_1: {label: Cation 1, role: note, type: text}
  cation_1_mol_pct: {label: Cation 1, role: note, unit: mol%, min: 0}
  cation_2: {label: Cation 2, role: note, type: text}
  cation_2_mol_pct: {label: Cation 2, role: note, unit: mol%, min: 0}
  cation_3: {label: Cation 3, role: note, type: text}
  cation_3_mol_pct: {label: Cation 3, role: note, unit: mol%, min: 0}
  cation_4: {label: Cation 4, role: note, type: text}
  cation_4_mol_pct: {label: Cation 4, role: note, unit: mol%, min: 0}
  cation_5: {label: Cation 5, role: note, type: text}
  cation_5_mol_pct: {label: Cation 5, role: note, unit: mol%, min: 0}
  cation_6: {label: Cation 6, role: note, type: text}
  cation_6_mol_pct: {label: Cation 6, role: note, unit: mol%, min: 0}
  anion_1: {label: Anion 1, role: note, type: text}
  anion_1_mol_pct: {label: Anion 1, role: note, unit: mol%, min: 0}
  anion_2: {label: Anion 2, role: note, type: text}
  anion_2_mol_pct: {label: Anion 2, role: note, unit: mol%, min: 0}
  support_1: {label: Support 1, role: note, type: text}
  support_1_mol_pct: {label: Support 1, role: note, unit: mol%, min: 0}
  support_2: {label: Support 2, role: note, type: text}
  support_2_mol_pct: {label: Support 2, role: note, unit: mol%, min: 0}
  support_3: {label: Support 3, role: note, type: text}
  support_3_mol_pct: {label: Support 3, role: note, unit: mol%, min: 0}

rules:
  yield_above_conversion:
    when: c2_yield_pct > 1.001 * ch4_conversion_pct
    reason: the C₂ yield is above the CH₄ conversion
    effect: refuse
  partial_pressures:
    when: ch4_pressure_bar + o2_pressure_bar > 1.05 * pressure_bar
    reason: the partial pressures add up to more than the total pressure
    effect: outside

paper_headers: [Nr of publication]
ignore: ["X(O2), %", "S(COx), %", "S(C2=), %", "S(C2-), %"]

sources:
  - file: OCM.xlsx
    url: https://raw.githubusercontent.com/mts-uw/OCM/dbf7be5aadb30323f825e8f7d7f6bd3012c99dd2/data/OCM.xlsx
    sha256: c18735563df13ba4ee10ff9bae6f1b7654fa44b7b8c375b9bf9d7ae0ad7185a9
    credit: Mine et al., ChemCatChem 2021, 13, 3636; Zavyalova et al. 2011; Schmack et al. 2019
    licence: none stated
    # Its reference sheet lists these papers twice.
    same_paper: {"210": "207", "278": "277"}
