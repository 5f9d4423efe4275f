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
    2: [Simulated virtual lab 1, La0.9Ca0.1Mn0.5Cr0.5O3, '1250', '900', '15', '60', '10', '1.0', '10.0', '6.3']
    3: [Simulated virtual lab 1, Pr0.7Ca0.3Mn0.9Co0.1O3, '1250', '1100', '45', '60', '10', '1.0', '12.0', '84.0']
    4: [Simulated virtual lab 1, Y0.7Ba0.3Mn0.6Mg0.4O3, '1300', '900', '30', '60', '10', '1.0', '14.0', '89.0']
    5: [Simulated virtual lab 1, La0.5Ba0.5Fe0.2Al0.8O3, '1500', '900', '90', '60', '10', '1.0', '16.0', '185.5']
