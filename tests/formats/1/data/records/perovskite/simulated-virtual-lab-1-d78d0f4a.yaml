# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: Simulated virtual lab 1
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
    2: [Simulated virtual lab 1, Y0.9Ca0.1Mn0.8Mg0.2O3, '1450', '1100', '15', '45', '20', '0.5', '100', '128.3']
    3: [Simulated virtual lab 1, La0.5Ca0.5Mn0.6Al0.4O3, '1400', '1100', '15', '45', '20', '0.5', '100', '185.2']
    4: [Simulated virtual lab 1, Y0.4Ba0.6Mn0.7Co0.3O3, '1100', '1050', '15', '45', '20', '0.5', '100', '33.1']
    5: [Simulated virtual lab 1, Y0.5Ca0.5Mn0.7Al0.3O3, '1350', '1000', '30', '45', '20', '0.5', '100', '317.1']
