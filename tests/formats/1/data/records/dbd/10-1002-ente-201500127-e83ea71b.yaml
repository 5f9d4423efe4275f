# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: 10.1002/ente.201500127
tables:
- file: dbd.csv
  sheet: ''
  columns:
  - {header: doi, letter: A, decimal: .}
  - {header: measured_in, letter: B, decimal: .}
  - {header: location, letter: C, decimal: .}
  - {header: power_w, letter: D, decimal: .}
  - {header: power_kind, letter: E, decimal: .}
  - {header: flow_ml_min, letter: F, decimal: .}
  - {header: frequency_khz, letter: G, decimal: .}
  - {header: gap_mm, letter: H, decimal: .}
  - {header: length_mm, letter: I, decimal: .}
  - {header: dielectric, letter: J, decimal: .}
  - {header: packing, letter: K, decimal: .}
  - {header: conversion_pct, letter: L, decimal: .}
  - {header: conversion_basis, letter: M, decimal: .}
  - {header: reported_energy_efficiency_pct, letter: N, decimal: .}
  - {header: read_from, letter: O, ignored: true, decimal: .}
  rows:
    16: [10.1002/ente.201500127, '', p. 1040, '60', applied, '20', '', '4.5', '90', alumina, ZrO2, '37.8', unstated, '6.4', a third party's model-made extraction]
    17: [10.1002/ente.201500127, '', p. 1040, '80', applied, '20', '', '4.5', '90', alumina, ZrO2, '42.0', unstated, '4.7', a third party's model-made extraction]
    18: [10.1002/ente.201500127, '', p. 1040, '60', applied, '100', '', '4.5', '90', alumina, ZrO2, '10.0', unstated, '9.6', a third party's model-made extraction]
