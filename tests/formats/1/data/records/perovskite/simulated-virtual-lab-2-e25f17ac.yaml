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
    6: [Simulated virtual lab 2, La0.6Ca0.4Mn0.9Mg0.1O3, '1450', '1000', '45', '45', '10', '0.4', '200', '404.0']
    7: [Simulated virtual lab 2, La0.8Ba0.2Fe0.5Cr0.5O3, '1350', '1050', '15', '45', '10', '0.4', '200', '94.0']
    8: [Simulated virtual lab 2, Pr0.6Sr0.4Mn0.4Al0.6O3, '1150', '1000', '60', '45', '10', '0.4', '200', '48.9']
    9: [Simulated virtual lab 2, Pr0.4Ca0.6Mn0.7Al0.3O3, '1300', '1000', '90', '45', '10', '0.4', '200', '444.3']
