# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: Simulated virtual lab 6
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
    22: [Simulated virtual lab 6, Pr0.5Ba0.5Fe0.7Cr0.3O3, '1300', '800', '90', '30', '50', '0.5', '200', '343.0']
    23: [Simulated virtual lab 6, Pr0.7Ca0.3Mn0.9Cr0.1O3, '1500', '1050', '45', '30', '50', '0.5', '200', '327.9']
    24: [Simulated virtual lab 6, La0.5Sr0.5Mn0.9Co0.1O3, '1200', '1050', '120', '30', '50', '0.5', '200', '158.3']
    25: [Simulated virtual lab 6, La0.4Sr0.6Mn0.8Mg0.2O3, '1450', '800', '45', '30', '50', '0.5', '200', '559.7']
