# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: Simulated virtual lab 3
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
    10: [Simulated virtual lab 3, La0.5Ba0.5Fe0.2Mg0.8O3, '1500', '1100', '30', '45', '10', '0.4', '36.0', '62.7']
    11: [Simulated virtual lab 3, Pr0.8Ca0.2Fe0.9Co0.1O3, '1350', '1000', '15', '45', '10', '0.4', '42.0', '41.2']
    12: [Simulated virtual lab 3, Y0.7Sr0.3Mn0.2Mg0.8O3, '1250', '1100', '15', '45', '10', '0.4', '50.0', '2.5']
    13: [Simulated virtual lab 3, Pr0.9Sr0.1Mn0.6Cr0.4O3, '1500', '1000', '90', '45', '10', '0.4', '58.0', '428.6']
