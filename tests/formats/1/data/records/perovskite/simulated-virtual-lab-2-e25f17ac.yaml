# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: Simulated virtual lab 2
tables:
- file: simulated-perovskite.csv
  sheet: ''
  columns:
  - {header: citation, letter: A, decimal: .}
  - {header: formula, letter: B, decimal: .}
  - {header: reduction_temperature_c, letter: C, decimal: .}
  - {header: splitting_temperature_c, letter: D, decimal: .}
  - {header: reduction_time_min, letter: E, decimal: .}
  - {header: splitting_time_min, letter: F, decimal: .}
  - {header: heating_rate_k_min, letter: G, decimal: .}
  - {header: co2_pressure_atm, letter: H, decimal: .}
  - {header: flow_ml_min, letter: I, decimal: .}
  - {header: co_yield_umol_g, letter: J, decimal: .}
  rows:
    6: [Simulated virtual lab 2, La0.5Sr0.5Mn0.8Mg0.2O3, '1150', '800', '90', '60', '20', '0.5', '19.0', '72.6']
    7: [Simulated virtual lab 2, Y0.4Ba0.6Fe0.8Al0.2O3, '1300', '800', '90', '60', '20', '0.5', '22.0', '767.4']
    8: [Simulated virtual lab 2, Y0.4Ca0.6Mn0.8Cr0.2O3, '1100', '1050', '120', '60', '20', '0.5', '26.0', '34.1']
    9: [Simulated virtual lab 2, Y0.4Ca0.6Mn0.4Cr0.6O3, '1250', '900', '120', '60', '20', '0.5', '31.0', '133.5']
