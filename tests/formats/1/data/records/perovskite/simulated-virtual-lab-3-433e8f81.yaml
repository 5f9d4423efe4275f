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
    10: [Simulated virtual lab 3, Pr0.6Ca0.4Mn0.9Al0.1O3, '1300', '1100', '60', '45', '10', '0.5', '100', '273.0']
    11: [Simulated virtual lab 3, La0.7Ba0.3Fe0.9Al0.1O3, '1500', '1100', '15', '45', '10', '0.5', '100', '157.4']
    12: [Simulated virtual lab 3, La0.8Ca0.2Mn0.9Mg0.1O3, '1300', '900', '90', '45', '10', '0.5', '100', '222.2']
    13: [Simulated virtual lab 3, La0.8Ca0.2Fe0.7Mg0.3O3, '1200', '1050', '15', '45', '10', '0.5', '100', '43.7']
