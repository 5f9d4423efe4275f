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
    22: [Simulated virtual lab 6, Y0.5Sr0.5Fe0.2Cr0.8O3, '1250', '1000', '15', '45', '10', '0.4', '247.0', '3.5']
    23: [Simulated virtual lab 6, Pr0.8Sr0.2Mn0.7Cr0.3O3, '1300', '1100', '120', '45', '10', '0.4', '290.0', '189.6']
    24: [Simulated virtual lab 6, La0.8Ba0.2Fe0.6Mg0.4O3, '1200', '1100', '90', '45', '10', '0.4', '341.0', '29.3']
    25: [Simulated virtual lab 6, La0.4Ca0.6Mn0.7Mg0.3O3, '1450', '1050', '120', '45', '10', '0.4', '400.0', '1310.0']
