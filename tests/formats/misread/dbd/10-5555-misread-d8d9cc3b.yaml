# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: 10.5555/misread
tables:
- file: dbd.csv
  sheet: ''
  columns:
  - {header: DOI, letter: A, decimal: .}
  - {header: Plasma type, letter: B, decimal: .}
  - {header: Feed gas, letter: C, decimal: .}
  - {header: CH4 flow (mL/min), letter: D, decimal: .}
  - {header: Power (W), letter: E, decimal: .}
  - {header: Flow rate, letter: F, decimal: .}
  - {header: Gap (mm), letter: G, decimal: .}
  - {header: CO2 conversion (%), letter: H, decimal: .}
  rows:
    2: [10.5555/misread, DBD, CO2, '0', '31', 44 mL/min, '2', '11']
    3: [10.5555/misread, gliding arc, CO2, '0', '400', 8 L/min, '2', '6']
    4: [10.5555/misread, DBD, 20% CO2, '0', '33', 44 mL/min, '2', '19']
    5: [10.5555/misread, DBD, CO2, '22', '34', 44 mL/min, '2', '15']
    6: [10.5555/misread, DBD, CO2, '0', '35', 50 mls/min, '2', '12']
    7: [10.5555/misread, DBD, CO2, '0', '36', 44 mL/min, '2000', '13']
