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
    14: [Simulated virtual lab 4, Y0.9Sr0.1Mn0.5Co0.5O3, '1100', '800', '60', '30', '50', '0.4', '20', '24.3']
    15: [Simulated virtual lab 4, La0.5Ba0.5Mn0.5Al0.5O3, '1400', '1100', '120', '30', '50', '0.4', '20', '344.3']
    16: [Simulated virtual lab 4, La0.9Ca0.1Fe0.2Co0.8O3, '1500', '1100', '45', '30', '50', '0.4', '20', '103.9']
    17: [Simulated virtual lab 4, Y0.4Ca0.6Fe0.4Co0.6O3, '1300', '800', '45', '30', '50', '0.4', '20', '160.3']
