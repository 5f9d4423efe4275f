# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: 10.1016/j.jcou.2018.07.018
citation: M. Alliati, D. Mei and X. Tu, J. CO2 Util., 2018, 27, 308–319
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
    2: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '10', discharge, '25.0', '9', '2.5', '100', quartz, none, '17.4', unstated, '8.3', model-transcribed from the paper]
    3: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '20', discharge, '25.0', '9', '2.5', '100', quartz, none, '19.8', unstated, '4.7', model-transcribed from the paper]
    4: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '30', discharge, '25.0', '9', '2.5', '100', quartz, none, '21.0', unstated, '3.3', model-transcribed from the paper]
    5: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '40', discharge, '25.0', '9', '2.5', '100', quartz, none, '22.0', unstated, '2.6', model-transcribed from the paper]
    6: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '25.0', '9', '2.5', '100', quartz, none, '22.4', unstated, '2.1', model-transcribed from the paper]
    7: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '31.2', '9', '2.5', '100', quartz, none, '20.8', unstated, '2.5', model-transcribed from the paper]
    8: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '41.2', '9', '2.5', '100', quartz, none, '18.0', unstated, '2.8', model-transcribed from the paper]
    9: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '62.5', '9', '2.5', '100', quartz, none, '15.8', unstated, '3.7', model-transcribed from the paper]
    10: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '125.0', '9', '2.5', '100', quartz, none, '12.6', unstated, '6.0', model-transcribed from the paper]
