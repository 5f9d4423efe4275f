# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: Simulated virtual lab 4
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
    14: [Simulated virtual lab 4, Y0.7Ba0.3Fe0.2Mg0.8O3, '1350', '1050', '120', '45', '50', '1.0', '69.0', '52.2']
    15: [Simulated virtual lab 4, Pr0.7Ca0.3Mn0.5Al0.5O3, '1500', '1100', '120', '45', '50', '1.0', '80.0', '414.9']
    16: [Simulated virtual lab 4, Pr0.9Ca0.1Mn0.6Mg0.4O3, '1100', '800', '90', '45', '50', '1.0', '94.0', '4.5']
    17: [Simulated virtual lab 4, La0.8Ca0.2Mn0.5Mg0.5O3, '1300', '1000', '120', '45', '50', '1.0', '111.0', '87.5']
