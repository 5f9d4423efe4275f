# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: Simulated virtual lab 5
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
    18: [Simulated virtual lab 5, Pr0.7Sr0.3Fe0.5Cr0.5O3, '1100', '900', '30', '45', '50', '0.4', '20', '21.2']
    19: [Simulated virtual lab 5, Pr0.5Ba0.5Mn0.5Co0.5O3, '1100', '1100', '30', '45', '50', '0.4', '20', '32.0']
    20: [Simulated virtual lab 5, La0.5Ca0.5Mn0.7Cr0.3O3, '1450', '1050', '30', '45', '50', '0.4', '20', '394.6']
    21: [Simulated virtual lab 5, Y0.7Ca0.3Fe0.6Cr0.4O3, '1200', '1000', '15', '45', '50', '0.4', '20', '44.3']
