# As reported. `catalit add` writes this file; corrections go in corrections.yaml.
format: 1
paper: 10.3390/en19061388
tables:
- file: perovskite.csv
  sheet: ''
  columns:
  - {header: doi, letter: A, decimal: .}
  - {header: location, letter: B, decimal: .}
  - {header: original_reference, letter: C, decimal: .}
  - {header: formula, letter: D, decimal: .}
  - {header: reduction_temperature_c, letter: E, decimal: .}
  - {header: splitting_temperature_c, letter: F, decimal: .}
  - {header: co_yield_umol_g, letter: G, decimal: .}
  - {header: read_from, letter: H, ignored: true, decimal: .}
  rows:
    2: [10.3390/en19061388, Table 7, '44', La0.6Sr0.4Mn0.5Cr0.5O3, '1200', '1200', '122.32', model-transcribed from the paper]
    3: [10.3390/en19061388, Table 7, '45', La0.7Sr0.3Mn0.9Co0.1O3, '1400', '800', '325', model-transcribed from the paper]
    4: [10.3390/en19061388, Table 7, '30', La0.6Sr0.4Mn0.6Al0.4O3, '1400', '1050', '196', model-transcribed from the paper]
    5: [10.3390/en19061388, Table 7, '26', La0.5Sr0.5Mn0.75Al0.25O3, '1400', '1100', '330.00', model-transcribed from the paper]
    6: [10.3390/en19061388, Table 7, '44', La0.6Sr0.4MnO3, '1100', '1100', '83.93', model-transcribed from the paper]
    7: [10.3390/en19061388, Table 7, '46', La0.6Sr0.4Mn0.8Fe0.2O3, '1350', '1000', '329.9', model-transcribed from the paper]
