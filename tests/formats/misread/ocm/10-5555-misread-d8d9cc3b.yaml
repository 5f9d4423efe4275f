# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: 10.5555/misread
tables:
- file: ocm.csv
  sheet: ''
  columns:
  - {header: DOI, letter: A, decimal: .}
  - {header: Catalyst, letter: B, decimal: .}
  - {header: Temperature (°C), letter: C, decimal: .}
  - {header: p(CH4) (bar), letter: D, decimal: .}
  - {header: p(O2) (bar), letter: E, decimal: .}
  - {header: CH4/O2, letter: F, decimal: .}
  - {header: C2 yield (%), letter: G, decimal: .}
  rows:
    2: [10.5555/misread, BSCF, '760', '', '', '4', '3']
    3: [10.5555/misread, 2 wt% Pt/P25, '760', '', '', '4', '4']
    4: [10.5555/misread, MgO, '760', '0.6', '0.05', '2', '5']
    5: [10.5555/misread, CaO, '760800', '', '', '4', '6']
