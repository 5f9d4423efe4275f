format: 1
name: methanol
title: CO₂ hydrogenation to methanol, from the literature

fields:
  family: {label: Catalyst family, type: category, required: true}
  metal_loading_wt_pct: {label: Metal loading, unit: wt%, min: 0, max: 100}
  metal_radius_pm: {label: Covalent radius of the metal, unit: pm, above: 0}
  support_1: {label: Support 1, type: category, pool: support}
  support_2: {label: Support 2, type: category, pool: support}
  support_3: {label: Support 3, type: category, pool: support}
  support_molar_mass_g_mol: {label: Total molar mass of the supports, unit: g/mol, min: 0}
  promoter_1: {label: Promoter 1, type: category, pool: promoter}
  promoter_1_wt_pct: {label: Promoter 1 loading, unit: wt%, min: 0, max: 100}
  promoter_2: {label: Promoter 2, type: category, pool: promoter}
  promoter_2_wt_pct: {label: Promoter 2 loading, unit: wt%, min: 0, max: 100}
  calcination_temperature_k: {label: Calcination temperature, unit: K, above: 0}
  calcination_time_h: {label: Calcination duration, unit: h, min: 0}
  surface_area_m2_g: {label: BET surface area, unit: m²/g, above: 0}
  h2_co2_ratio: {label: H₂/CO₂ ratio, above: 0, required: true}
  ghsv_ml_h_g: {label: Gas hourly space velocity, unit: mL/h/g, above: 0, required: true}
  catalyst_mass_g: {label: Catalyst amount, unit: g, min: 0}
  pressure_mpa: {label: Pressure, unit: MPa, above: 0, required: true}
  temperature_k: {label: Temperature, unit: K, above: 0, required: true}

  methanol_sty_mg_h_g: {label: Methanol space-time yield, role: target, unit: mg/h/g, min: 0, required: true}

derived:
  co2_feed_ml_h_g: ghsv_ml_h_g / (1 + h2_co2_ratio)
