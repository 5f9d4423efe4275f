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
    18: [Simulated virtual lab 5, Y0.7Ba0.3Fe0.5Al0.5O3, '1450', '1000', '120', '30', '50', '1.0', '130.0', '339.8']
    19: [Simulated virtual lab 5, La0.7Ca0.3Mn0.2Co0.8O3, '1400', '900', '15', '30', '50', '1.0', '153.0', '8.6']
    20: [Simulated virtual lab 5, Pr0.7Sr0.3Fe0.2Cr0.8O3, '1250', '1000', '15', '30', '50', '1.0', '179.0', '2.0']
    21: [Simulated virtual lab 5, Pr0.9Ba0.1Fe0.2Al0.8O3, '1300', '1000', '120', '30', '50', '1.0', '211.0', '17.4']
