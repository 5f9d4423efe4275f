# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: 10.1039/d6gc01077f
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
    11: [10.1039/d6gc01077f, '', Table 6, '18.68', discharge, '1000', '', '', '', '', '', '0.41', corrected, '4.27', model-transcribed from the paper]
    12: [10.1039/d6gc01077f, '', Table 6, '24.74', discharge, '1000', '', '', '', '', '', '0.68', corrected, '5.35', model-transcribed from the paper]
    13: [10.1039/d6gc01077f, '', Table 6, '27.93', discharge, '1000', '', '', '', '', '', '0.61', corrected, '4.25', model-transcribed from the paper]
    14: [10.1039/d6gc01077f, '', Table 6, '31.83', discharge, '1000', '', '', '', '', '', '0.75', corrected, '4.58', model-transcribed from the paper]
    15: [10.1039/d6gc01077f, '', Table 6, '37.89', discharge, '1000', '', '', '', '', '', '0.94', corrected, '4.82', model-transcribed from the paper]
