# The files that `catalit init` gave a workspace of version 1. Never change them.
".dvc/.gitignore": |
  /config.local
  /tmp
  /cache
".dvc/config": |
  [core]
      analytics = false
      check_update = false
".dvc/plots/own_runs.json": |-
  {
   "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
   "data": {
    "values": "<DVC_METRIC_DATA>"
   },
   "title": "<DVC_METRIC_TITLE>",
   "facet": {
    "column": {
     "field": "target",
     "type": "nominal",
     "title": null
    }
   },
   "resolve": {
    "scale": {
     "x": "independent",
     "y": "independent"
    }
   },
   "spec": {
    "width": 280,
    "height": 220,
    "mark": {
     "type": "line",
     "point": true
    },
    "encoding": {
     "x": {
      "field": "<DVC_METRIC_X>",
      "type": "quantitative",
      "title": "own runs shown",
      "axis": {
       "tickMinStep": 1
      }
     },
     "y": {
      "field": "<DVC_METRIC_Y>",
      "type": "quantitative",
      "title": "RMSE"
     },
     "color": {
      "field": "rev",
      "type": "nominal"
     },
     "strokeDash": {
      "field": "entrant",
      "type": "nominal",
      "sort": "descending",
      "legend": {
       "title": null,
       "labelLimit": 300
      }
     }
    }
   }
  }
".dvc/plots/parity.json": |-
  {
   "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
   "data": {
    "values": "<DVC_METRIC_DATA>"
   },
   "title": "<DVC_METRIC_TITLE>",
   "facet": {
    "column": {
     "field": "target",
     "type": "nominal",
     "title": null
    }
   },
   "resolve": {
    "scale": {
     "x": "independent",
     "y": "independent"
    }
   },
   "spec": {
    "width": 280,
    "height": 280,
    "layer": [
     {
      "mark": {
       "type": "circle",
       "size": 24,
       "opacity": 0.5
      },
      "encoding": {
       "x": {
        "field": "<DVC_METRIC_X>",
        "type": "quantitative",
        "title": "recorded"
       },
       "y": {
        "field": "<DVC_METRIC_Y>",
        "type": "quantitative",
        "title": "predicted"
       },
       "color": {
        "field": "rev",
        "type": "nominal"
       }
      }
     },
     {
      "mark": {
       "type": "line",
       "color": "black",
       "strokeWidth": 1
      },
      "encoding": {
       "x": {
        "field": "<DVC_METRIC_X>",
        "type": "quantitative",
        "title": "recorded"
       },
       "y": {
        "field": "<DVC_METRIC_X>",
        "type": "quantitative",
        "title": "predicted"
       }
      }
     }
    ]
   }
  }
".dvcignore": |
  __pycache__
  *.partial
".gitattributes": |
  * text=auto eol=lf
".gitignore": |
  /.venv/
  __pycache__/
  /dist/
  .*_cache/
  .hypothesis/
  .env

  # Derived or fetched: `catalit fetch` and `dvc repro` make these again.
  /build/
  /reports/
  /dvc_plots/
  /data/sources/
  .keep
  .*.partial

  # Saved models hold their training records, so DVC versions them and git does not.
  /models/
"data/kinetics/mechanism.yaml": |
  # Dry reforming in a nanosecond-pulsed DBD. docs/kinetics.md describes every key.
  # Densities are in 1/cm³, so k is in 1/s, cm³/s or cm⁶/s. A rate's source that starts with "estimate" is our
  # judgement of its order of magnitude, and was not looked up.
  format: 1

  # Estimates of a typical laboratory reactor. The paper gives none of these.
  reactor:
    temperature_k: 400
    pressure_bar: 1.013
    frequency_khz: 10
    pulse_ns: 30
    electron_density_cm3: 1.0e+13  # held during each pulse
    duration_ms: 5

  catalyst:
    sites_cm2: 1.64e+15  # platinum, as in Cantera's methane_pox_on_pt.yaml
    volume_per_area_cm: 0.02
    radius_cm: 0.5
    diffusion_cm2_s: 0.2  # of CO₂; others go as one over the root of their mass
    hop_frequency_hz: 1.0e+13
    diffusion_barrier_ev: 0  # the platinum barriers below already include it

  # Read from Cantera, with its species and thermodynamic data. Reactions of other elements are left out.
  neutral: {file: gri30.yaml, elements: [C, H, O], source: GRI-Mech 3.0}

  # like: its atoms, as species of `neutral`. energy_ev: above their enthalpy at 298 K.
  # The energies of vibrations and of the first ions are the thresholds of their cross sections. Those of the
  # other ions and of the adsorbed species are estimates, and enter only the check of the energy balance.
  species:
    CO2(va): {like: CO2, energy_ev: 0.083, state: true}
    CO2(vb): {like: CO2, energy_ev: 0.167, state: true}
    CO2(v1): {like: CO2, energy_ev: 0.291, state: true}
    CO2(v2): {like: CO2, energy_ev: 0.579, state: true}
    CO2(v3): {like: CO2, energy_ev: 0.864, state: true}
    CO2(e2): {like: CO2, energy_ev: 10.5, state: true}
    CH4(v24): {like: CH4, energy_ev: 0.159, state: true}
    CH4(v13): {like: CH4, energy_ev: 0.37, state: true}
    CO(v1): {like: CO, energy_ev: 0.266, state: true}
    CO(e1): {like: CO, energy_ev: 6.22, state: true}
    O2(a): {like: O2, energy_ev: 0.977, state: true}
    O(1D): {like: O, energy_ev: 1.97, state: true}
    CO2+: {like: CO2, energy_ev: 13.8, charge: 1, neutralized: CO2}
    CH4+: {like: CH4, energy_ev: 12.9, charge: 1, neutralized: CH4}
    CH5+: {like: CH4 + H, energy_ev: 8.0, charge: 1, neutralized: CH4 + H}
    CO+: {like: CO, energy_ev: 14.01, charge: 1, neutralized: CO}
    O2+: {like: O2, energy_ev: 12.06, charge: 1, neutralized: O2}
    H3O+: {like: H2O + H, energy_ev: 6.4, charge: 1, neutralized: H2O + H}
    O-: {like: O, energy_ev: -1.46, charge: -1, neutralized: O}
    H-: {like: H, energy_ev: -0.75, charge: -1, neutralized: H}
    O2-: {like: O2, energy_ev: -0.45, charge: -1, neutralized: O2}
    OH-: {like: OH, energy_ev: -1.83, charge: -1, neutralized: OH}
    CO3-: {like: CO2 + O, energy_ev: -3.7, charge: -1, neutralized: CO2 + O}
    H(s): {like: H, energy_ev: -2.6, sites: 1}
    O(s): {like: O, energy_ev: -3.8, sites: 1}
    OH(s): {like: OH, energy_ev: -2.5, sites: 1}
    H2O(s): {like: H2O, energy_ev: -0.43, sites: 1}
    CO(s): {like: CO, energy_ev: -1.5, sites: 1}
    CO2(s): {like: CO2, energy_ev: -0.28, sites: 1}
    CH3(s): {like: CH3, energy_ev: -1.8, sites: 1}
    CH2(s): {like: CH2, energy_ev: -3.7, sites: 1}
    CH(s): {like: CH, energy_ev: -6.2, sites: 1}
    C(s): {like: C, energy_ev: -6.9, sites: 1}

  # The rate is `share` of every cross section of that gas and kind whose threshold lies within `ev`. Other
  # collisions only cost the electrons energy.
  electron_impact:
    - {equation: e + CO2 => e + CO2(va), ev: [0.05, 0.1], source: LXCat}
    - {equation: e + CO2 => e + CO2(vb), ev: [0.1, 0.27], source: "LXCat, with the symmetric modes lumped"}
    - {equation: e + CO2 => e + CO2(v1), ev: [0.27, 0.3], source: LXCat}
    - {equation: e + CO2 => e + CO2(vb), ev: [0.3, 4], source: "LXCat, with the symmetric modes lumped"}
    - {equation: e + CO2 => e + CO + O, ev: [5.5, 9], source: "estimate: the lowest channel above the bond energy"}
    - {equation: e + CO2 => e + CO2(e2), ev: [10.4, 13], source: LXCat}
    - {equation: e + CH4 => e + CH4(v24), ev: [0.1, 0.25], source: LXCat}
    - {equation: e + CH4 => e + CH4(v13), ev: [0.25, 1], source: LXCat}
    - {equation: e + CH4 => e + CH3 + H, ev: [5, 15], share: 0.8, source: "estimate: all excited CH4 dissociates"}
    - {equation: e + CH4 => e + CH2(S) + H2, ev: [5, 15], share: 0.2, source: "estimate: as above"}
    - {equation: e + CO => e + CO(v1), ev: [0.2, 3], source: "LXCat, with all levels lumped"}
    - {equation: e + CO => e + CO(e1), ev: [6, 7], source: LXCat}
    - {equation: e + CO => e + C + O, ev: [13, 14], source: "estimate: the one channel above the bond energy"}
    - {equation: e + H2 => e + 2 H, ev: [8, 10], source: LXCat}
    - {equation: e + H2O => e + H + OH, ev: [6, 8], source: LXCat}
    - {equation: e + O2 => e + O2(a), ev: [0.9, 2], source: "LXCat, with O2(b) lumped"}
    - {equation: e + O2 => e + 2 O, ev: [5.2, 7], source: "estimate: the lowest channel above the bond energy"}
    - {equation: e + O2 => e + O + O(1D), ev: [7.1, 10], source: "estimate: the channels that can give O(1D)"}
    - {equation: e + CO2 => 2 e + CO2+, source: LXCat}
    - {equation: e + CH4 => 2 e + CH4+, source: "LXCat, with all fragments lumped"}
    - {equation: e + CO => 2 e + CO+, source: LXCat}
    - {equation: e + O2 => 2 e + O2+, source: LXCat}
    - {equation: e + CO2 => CO + O-, source: LXCat}
    - {equation: e + CH4 => CH3 + H-, source: "LXCat, with the products an estimate"}

  # Every positive ion with every negative one, each to what it is `neutralized` to.
  ion_recombination: {k: 2.0e-6, source: "estimate: three-body recombination near 1 atm"}

  # k · (Tg/300)^tg · (Te/300)^te · exp(−ea_ev/kTg). M is any molecule.
  gas:
    - {equation: e + CH4+ => CH3 + H, k: 3.1e-7, te: -0.66, source: &thomas "Thomas et al., J. Phys. Chem. A 2013, 117, 9999, second-hand; measured up to 1,000 K"}
    - {equation: e + CH4+ => CH2 + 2 H, k: 8.7e-7, te: -0.66, source: *thomas}
    - {equation: e + CH4+ => CH2 + H2, k: 1.0e-7, te: -0.66, source: *thomas}
    - {equation: e + CH4+ => CH + H2 + H, k: 3.9e-7, te: -0.66, source: *thomas}
    - {equation: e + CO2+ => CO + O, k: 6.5e-7, te: -0.8, source: "Cantera's methane-plasma-pavan-2023.yaml"}
    - {equation: e + O2+ => 2 O, k: 2.0e-7, te: -1, source: "Cantera's methane-plasma-pavan-2023.yaml"}
    - {equation: e + CH5+ => CH3 + 2 H, k: 1.0e-6, te: -0.5, source: &recombination "estimate: dissociative recombination"}
    - {equation: e + CO+ => C + O, k: 3.0e-7, te: -0.5, source: *recombination}
    - {equation: e + H3O+ => OH + 2 H, k: 5.0e-7, te: -0.5, source: *recombination}
    - {equation: e + O2 + M => O2- + M, k: 2.0e-30, te: -1, source: "estimate: three-body attachment"}
    - {equation: CO2+ + O2 => O2+ + CO2, k: 5.3e-11, source: "Cantera's methane-plasma-pavan-2023.yaml"}
    - {equation: CO2+ + CH4 => CH4+ + CO2, k: 1.0e-9, source: &langevin "estimate: the collision limit of an ion"}
    - {equation: CO+ + CO2 => CO2+ + CO, k: 1.0e-9, source: *langevin}
    - {equation: CO+ + CH4 => CH4+ + CO, k: 1.0e-9, source: *langevin}
    - {equation: CH4+ + CH4 => CH5+ + CH3, k: 1.0e-9, source: *langevin}
    - {equation: CH5+ + H2O => H3O+ + CH4, k: 3.0e-9, source: *langevin}
    - {equation: O- + CO => CO2 + e, k: 5.0e-10, source: *langevin}
    - {equation: O- + CH4 => OH- + CH3, k: 1.0e-10, source: *langevin}
    - {equation: H- + H => H2 + e, k: 1.0e-9, source: *langevin}
    - {equation: OH- + H => H2O + e, k: 1.0e-9, source: *langevin}
    - {equation: O- + CO2 + M => CO3- + M, k: 9.0e-29, source: "estimate: three-body clustering"}
    - {equation: CO3- + CO => 2 CO2 + e, k: 5.0e-13, source: "estimate: slow detachment"}
    - {equation: CO3- + O => CO2 + O2-, k: 8.0e-11, source: *langevin}
    - {equation: CO2(va) + M => CO2 + M, k: 2.0e-14, source: &relaxation "estimate: vibrational relaxation"}
    - {equation: CO2(vb) + M => CO2(va) + M, k: 4.0e-14, source: *relaxation}
    - {equation: CO2(v1) + M => CO2(vb) + M, k: 2.0e-14, source: *relaxation}
    - {equation: CO2(v2) + M => CO2(v1) + M, k: 4.0e-14, source: *relaxation}
    - {equation: CO2(v3) + M => CO2(v2) + M, k: 6.0e-14, source: *relaxation}
    - {equation: CH4(v24) + M => CH4 + M, k: 4.0e-14, source: *relaxation}
    - {equation: CH4(v13) + M => CH4(v24) + M, k: 1.0e-12, source: *relaxation}
    - {equation: CO(v1) + CH4 => CO + CH4, k: 1.0e-14, source: *relaxation}
    - {equation: 2 CO2(v1) => CO2(v2) + CO2, k: 1.0e-10, source: &exchange "estimate: near-resonant exchange"}
    - {equation: CO2(v2) + CO2 => 2 CO2(v1), k: 0.9e-10, source: *exchange}
    - {equation: CO2(v2) + CO2(v1) => CO2(v3) + CO2, k: 1.5e-10, source: *exchange}
    - {equation: CO2(v3) + CO2 => CO2(v2) + CO2(v1), k: 1.3e-10, source: *exchange}
    - {equation: CO(v1) + CO2 => CO + CO2(v1), k: 1.0e-13, ea_ev: 0.025, source: *exchange}
    - {equation: CO2(e2) + M => CO2 + M, k: 1.0e-11, source: &quenching "estimate: electronic quenching"}
    - {equation: CO(e1) + M => CO + M, k: 2.0e-11, source: *quenching}
    - {equation: CO(e1) + CO2 => 2 CO + O, k: 1.0e-11, source: *quenching}
    - {equation: O2(a) + M => O2 + M, k: 1.0e-18, source: *quenching}
    - {equation: O(1D) + CO2 => O + CO2, k: 1.0e-10, source: *quenching}
    - {equation: O(1D) + CH4 => CH3 + OH, k: 1.5e-10, source: *quenching}

  # S is a free site. A step with a gas reactant has a `probability` (the paper's equations 2 to 4). One between
  # two adsorbed species or sites has a barrier (equation 5). One of a single species is a desorption.
  surface:
    - {equation: H + S => H(s), probability: 1, source: &combust "Cantera's ptcombust.yaml (Deutschmann 1995)"}
    - {equation: O + S => O(s), probability: 1, source: *combust}
    - {equation: OH + S => OH(s), probability: 1, source: *combust}
    - {equation: H2O + S => H2O(s), probability: 0.75, source: &pox "Cantera's methane_pox_on_pt.yaml (Quiceno and Deutschmann 2005)"}
    - {equation: CO + S => CO(s), probability: 0.84, source: *pox}
    - {equation: CO2 + S => CO2(s), probability: 0.005, source: *pox}
    - {equation: CH3 + S => CH3(s), probability: 1, source: &radical "estimate: a radical sticks"}
    - {equation: CH2 + S => CH2(s), probability: 1, source: *radical}
    - {equation: H2 + 2 S => 2 H(s), probability: 0.046, source: *pox}
    - {equation: O2 + 2 S => 2 O(s), probability: 0.023, source: *combust}
    - {equation: CH4 + 2 S => CH3(s) + H(s), probability: 9.0e-4, ea_ev: 0.746, source: *pox}
    - {equation: CH4(v13) + 2 S => CH3(s) + H(s), probability: 9.0e-4, ea_ev: 0.376, source: "estimate: the vibration lowers that barrier"}
    - {equation: H + H(s) => H2 + S, probability: 1.0e-3, source: &rideal "estimate: Eley–Rideal"}
    - {equation: O + H(s) => OH(s), probability: 1.0e-3, source: *rideal}
    - {equation: O + C(s) => CO(s), probability: 1.0e-3, source: *rideal}
    - {equation: O + CO(s) => CO2 + S, probability: 1.0e-3, source: *rideal}
    - {equation: H + CH3(s) => CH4 + S, probability: 1.0e-3, source: *rideal}
    - {equation: CH3 + H(s) => CH4 + S, probability: 1.0e-3, source: *rideal}
    - {equation: 2 H(s) => H2 + 2 S, ea_ev: 0.699, source: *pox}
    - {equation: H(s) + O(s) => OH(s) + S, ea_ev: 0.116, source: *pox}
    - {equation: H(s) + OH(s) => H2O(s) + S, ea_ev: 0.686, source: *pox}
    - {equation: C(s) + O(s) => CO(s) + S, ea_ev: 0, source: *pox}
    - {equation: CO(s) + O(s) => CO2(s) + S, ea_ev: 1.219, source: *pox}
    - {equation: CO(s) + OH(s) => CO2(s) + H(s), ea_ev: 0.401, source: *pox}
    - {equation: CO2(s) + H(s) => CO(s) + OH(s), ea_ev: 0.087, source: *pox}
    - {equation: CH3(s) + S => CH2(s) + H(s), ea_ev: 0.729, source: *pox}
    - {equation: CH2(s) + H(s) => CH3(s) + S, ea_ev: 0, source: *pox}
    - {equation: CH2(s) + S => CH(s) + H(s), ea_ev: 0.61, source: *pox}
    - {equation: CH(s) + S => C(s) + H(s), ea_ev: 0, source: *pox}
    - {equation: CH3(s) + H(s) => CH4 + 2 S, ea_ev: 0.518, source: *pox}
    - {equation: H2O(s) => H2O + S, k: 4.5e+12, ea_ev: 0.433, source: *pox}
    - {equation: CO(s) => CO + S, k: 1.0e+15, ea_ev: 1.513, source: *pox}
    - {equation: CO2(s) => CO2 + S, k: 1.0e+13, ea_ev: 0.281, source: *pox}
"data/records/dbd/10-1002-ente-201500127-e83ea71b.yaml": |
  # As reported. `catalit add` writes this file; corrections go in corrections.yaml.
  format: 1
  paper: 10.1002/ente.201500127
  tables:
  - file: dbd.csv
    sheet: ''
    columns:
    - {header: doi, letter: A, decimal: .}
    - {header: measured_in, letter: B, decimal: .}
    - {header: location, letter: C, decimal: .}
    - {header: power_w, letter: D, decimal: .}
    - {header: power_kind, letter: E, decimal: .}
    - {header: flow_ml_min, letter: F, decimal: .}
    - {header: frequency_khz, letter: G, decimal: .}
    - {header: gap_mm, letter: H, decimal: .}
    - {header: length_mm, letter: I, decimal: .}
    - {header: dielectric, letter: J, decimal: .}
    - {header: packing, letter: K, decimal: .}
    - {header: conversion_pct, letter: L, decimal: .}
    - {header: conversion_basis, letter: M, decimal: .}
    - {header: reported_energy_efficiency_pct, letter: N, decimal: .}
    - {header: read_from, letter: O, ignored: true, decimal: .}
    rows:
      16: [10.1002/ente.201500127, '', p. 1040, '60', applied, '20', '', '4.5', '90', alumina, ZrO2, '37.8', unstated, '6.4', a third party's model-made extraction]
      17: [10.1002/ente.201500127, '', p. 1040, '80', applied, '20', '', '4.5', '90', alumina, ZrO2, '42.0', unstated, '4.7', a third party's model-made extraction]
      18: [10.1002/ente.201500127, '', p. 1040, '60', applied, '100', '', '4.5', '90', alumina, ZrO2, '10.0', unstated, '9.6', a third party's model-made extraction]
"data/records/dbd/10-1016-j-jcou-2018-07-018-c5db0588.yaml": |
  # As reported. `catalit add` writes this file; corrections go in corrections.yaml.
  format: 1
  paper: 10.1016/j.jcou.2018.07.018
  citation: M. Alliati, D. Mei and X. Tu, J. CO2 Util., 2018, 27, 308–319
  tables:
  - file: dbd.csv
    sheet: ''
    columns:
    - {header: doi, letter: A, decimal: .}
    - {header: measured_in, letter: B, decimal: .}
    - {header: location, letter: C, decimal: .}
    - {header: power_w, letter: D, decimal: .}
    - {header: power_kind, letter: E, decimal: .}
    - {header: flow_ml_min, letter: F, decimal: .}
    - {header: frequency_khz, letter: G, decimal: .}
    - {header: gap_mm, letter: H, decimal: .}
    - {header: length_mm, letter: I, decimal: .}
    - {header: dielectric, letter: J, decimal: .}
    - {header: packing, letter: K, decimal: .}
    - {header: conversion_pct, letter: L, decimal: .}
    - {header: conversion_basis, letter: M, decimal: .}
    - {header: reported_energy_efficiency_pct, letter: N, decimal: .}
    - {header: read_from, letter: O, ignored: true, decimal: .}
    rows:
      2: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '10', discharge, '25.0', '9', '2.5', '100', quartz, none, '17.4', unstated, '8.3', model-transcribed from the paper]
      3: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '20', discharge, '25.0', '9', '2.5', '100', quartz, none, '19.8', unstated, '4.7', model-transcribed from the paper]
      4: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '30', discharge, '25.0', '9', '2.5', '100', quartz, none, '21.0', unstated, '3.3', model-transcribed from the paper]
      5: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '40', discharge, '25.0', '9', '2.5', '100', quartz, none, '22.0', unstated, '2.6', model-transcribed from the paper]
      6: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '25.0', '9', '2.5', '100', quartz, none, '22.4', unstated, '2.1', model-transcribed from the paper]
      7: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '31.2', '9', '2.5', '100', quartz, none, '20.8', unstated, '2.5', model-transcribed from the paper]
      8: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '41.2', '9', '2.5', '100', quartz, none, '18.0', unstated, '2.8', model-transcribed from the paper]
      9: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '62.5', '9', '2.5', '100', quartz, none, '15.8', unstated, '3.7', model-transcribed from the paper]
      10: [10.1016/j.jcou.2018.07.018, 10.1016/j.jcou.2017.02.015, Table 2, '50', discharge, '125.0', '9', '2.5', '100', quartz, none, '12.6', unstated, '6.0', model-transcribed from the paper]
"data/records/dbd/10-1039-d6gc01077f-846f6327.yaml": |
  # As reported. `catalit add` writes this file; corrections go in corrections.yaml.
  format: 1
  paper: 10.1039/d6gc01077f
  tables:
  - file: dbd.csv
    sheet: ''
    columns:
    - {header: doi, letter: A, decimal: .}
    - {header: measured_in, letter: B, decimal: .}
    - {header: location, letter: C, decimal: .}
    - {header: power_w, letter: D, decimal: .}
    - {header: power_kind, letter: E, decimal: .}
    - {header: flow_ml_min, letter: F, decimal: .}
    - {header: frequency_khz, letter: G, decimal: .}
    - {header: gap_mm, letter: H, decimal: .}
    - {header: length_mm, letter: I, decimal: .}
    - {header: dielectric, letter: J, decimal: .}
    - {header: packing, letter: K, decimal: .}
    - {header: conversion_pct, letter: L, decimal: .}
    - {header: conversion_basis, letter: M, decimal: .}
    - {header: reported_energy_efficiency_pct, letter: N, decimal: .}
    - {header: read_from, letter: O, ignored: true, decimal: .}
    rows:
      11: [10.1039/d6gc01077f, '', Table 6, '18.68', discharge, '1000', '', '', '', '', '', '0.41', corrected, '4.27', model-transcribed from the paper]
      12: [10.1039/d6gc01077f, '', Table 6, '24.74', discharge, '1000', '', '', '', '', '', '0.68', corrected, '5.35', model-transcribed from the paper]
      13: [10.1039/d6gc01077f, '', Table 6, '27.93', discharge, '1000', '', '', '', '', '', '0.61', corrected, '4.25', model-transcribed from the paper]
      14: [10.1039/d6gc01077f, '', Table 6, '31.83', discharge, '1000', '', '', '', '', '', '0.75', corrected, '4.58', model-transcribed from the paper]
      15: [10.1039/d6gc01077f, '', Table 6, '37.89', discharge, '1000', '', '', '', '', '', '0.94', corrected, '4.82', model-transcribed from the paper]
"data/records/dbd/papers.yaml": |
  format: 1
  # A citation with its DOI makes the two one paper.
  papers:
    - citation: "M. Alliati, D. Mei and X. Tu, J. CO2 Util., 2018, 27, 308–319"
      doi: 10.1016/j.jcou.2018.07.018
    - citation: "D. Mei and X. Tu, J. CO2 Util., 2017, 19, 68–78"
      doi: 10.1016/j.jcou.2017.02.015
  # Papers that share a rig or their data stay on one side of every split.
  labs:
    Mei and Tu:
      - 10.1016/j.jcou.2018.07.018
      - 10.1016/j.jcou.2017.02.015
      - "D. Mei, Y.-L. He, S. Liu, J. Yan and X. Tu, Plasma Processes Polym., 2016, 13, 544–556"
      - "D. Mei, X. Zhu, Y.-L. He, J. D. Yan and X. Tu, Plasma Sources Sci. Technol., 2014, 24, 015011"
      - "D. Mei, X. Zhu, C. Wu, B. Ashford, P. T. Williams and X. Tu, Appl. Catal., B, 2016, 182, 525–532"
"data/records/dbd/references/li-2026.yaml": |
  # The 27 papers behind the 358 records of https://doi.org/10.1039/d6gc01077f, by that paper's numbers.
  # Model-transcribed from its reference list, which gives no DOIs.
  format: 1
  title: the supplement of Li et al. 2026 (10.1039/d6gc01077f)
  # Its section 2.1 says that conversions were corrected for gas expansion, and efficiencies use discharge power.
  set: {conversion_basis: corrected, power_kind: discharge}
  references:
    8: "A. Ozkan, A. Bogaerts and F. Reniers, J. Phys. D: Appl. Phys., 2017, 50, 084004"
    9: "Q. Yu, M. Kong, T. Liu, J. Fei and X. Zheng, Plasma Chem. Plasma Process., 2012, 32, 153–163"
    39: "J. Li, G. Palma, J. Xu, F. Gallucci, A. Bogaerts and S. Li, Energy Convers. Manage., 2026, 356, 121210"
    45: "S. Paulussen, B. Verheyde, X. Tu, C. De Bie, T. Martens, D. Petrovic, A. Bogaerts and B. Sels, Plasma Sources Sci. Technol., 2010, 19, 034015"
    46: "N. Lisi, U. Pasqual Laverdura, R. Chierchia, I. Luisetto and S. Stendardo, Sci. Rep., 2023, 13, 7394"
    47: "D. Mei, Y.-L. He, S. Liu, J. Yan and X. Tu, Plasma Processes Polym., 2016, 13, 544–556"
    48: "P. Wu, X. Li, N. Ullah and Z. Li, Mol. Catal., 2021, 499, 111304"
    49: "A. Ozkan, T. Dufour, T. Silva, N. Britun, R. Snyders, A. Bogaerts and F. Reniers, Plasma Sources Sci. Technol., 2016, 25, 025013"
    50: "M. Alliati, D. Mei and X. Tu, J. CO2 Util., 2018, 27, 308–319"
    51: "N. Lu, C. Zhang, K. Shang, N. Jiang, J. Li and Y. Wu, J. Phys. D: Appl. Phys., 2019, 52, 224003"
    52: "G. Niu, Y. Qin, W. Li and Y. Duan, Plasma Chem. Plasma Process., 2019, 39, 809–824"
    53: "D. Mei, X. Zhu, Y.-L. He, J. D. Yan and X. Tu, Plasma Sources Sci. Technol., 2014, 24, 015011"
    54: "B. Wang, X. Wang and B. Zhang, Front. Chem. Sci. Eng., 2021, 15, 687–697"
    55: "D. Mei and X. Tu, J. CO2 Util., 2017, 19, 68–78"
    56: "R. Aerts, W. Somers and A. Bogaerts, ChemSusChem, 2015, 8, 702–716"
    57: "A. Zhou, D. Chen, C. Ma, F. Yu and B. Dai, Catalysts, 2018, 8, 256"
    58: "J. Li, S. Zhu, K. Lu, C. Ma, D. Yang and F. Yu, J. Environ. Chem. Eng., 2021, 9, 104654"
    59: "L. He, X. Yue, X. Liu and Z. Wu, J. Phys. D: Appl. Phys., 2025, 58, 105204"
    60: "H. Yukio, P. Emeraldi, T. Imai and S. Kambara, Int. J. Plasma Environ. Sci. Technol., 2023, 17, e01007"
    61: "I. Michielsen, Y. Uytdenhouwen, J. Pype, B. Michielsen, J. Mertens, F. Reniers, V. Meynen and A. Bogaerts, Chem. Eng. J., 2017, 326, 477–488"
    62: "D. Ray, P. Chawdhury, K. V. S. S. Bhargavi, S. Thatikonda, N. Lingaiah and Ch. Subrahmanyam, J. CO2 Util., 2021, 44, 101400"
    63: "M. Umamaheswara Rao, K. Bhargavi, G. Madras and Ch. Subrahmanyam, Chem. Eng. J., 2023, 468, 143671"
    64: "X. Duan, Z. Hu, Y. Li and B. Wang, AIChE J., 2015, 61, 898–903"
    65: "M. Xia, W. Ding, C. Shen, Z. Zhang and C. Liu, Ind. Eng. Chem. Res., 2022, 61, 10455–10460"
    66: "D. Mei, X. Zhu, C. Wu, B. Ashford, P. T. Williams and X. Tu, Appl. Catal., B, 2016, 182, 525–532"
    67: "Y. Gao, R. Zhou, B. Chen, L. Xiao, X. Zhao, J. Sun, R. Zhou, J. Zhang and Z. Liu, ACS Sustainable Chem. Eng., 2024, 12, 10993–11005"
    68: "Y. Uytdenhouwen, S. Van Alphen, I. Michielsen, V. Meynen, P. Cool and A. Bogaerts, Chem. Eng. J., 2018, 348, 557–568"
"data/records/ocm/papers.yaml": |
  format: 1
  labs:
    # The benchmark on unseen papers counts these two as one, so no split of ours parts them either.
    Publications 455 and 460:
      - Wang et al., Asian Journal of Chemistry 25 (2013) 9179
      - Ahari et al., Fuel Process. Technol. 115 (2013) 79
"data/records/perovskite/10-3390-en19061388-853eab8d.yaml": |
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
"data/studies/dbd.yaml": |
  format: 1
  name: dbd
  title: CO₂ splitting in dielectric barrier discharge reactors
  physics: co2_splitting

  fields:
    power_w:
      label: Discharge power
      unit: W
      above: 0
      required: true
      headers: [Power, P, Average power, Mean power, Electrical power]
      implies:
        Discharge power: &discharge {power_kind: discharge}
        Plasma power: *discharge
        Absorbed power: *discharge
        Dissipated power: *discharge
        Deposited power: *discharge
        Lissajous power: *discharge
        P dis: *discharge
        P d: *discharge
        P discharge: *discharge
        P plasma: *discharge
        P abs: *discharge
    flow_ml_min:
      label: Flow rate
      description: Total feed, at 24.24 L/mol (about 295 K and 1 atm)
      unit: mL/min
      above: 0
      required: true
      headers: [Flow, Gas flow, Feed flow, Inlet flow, Total flow, Total gas flow, Total feed flow, Feed gas flow,
                Inlet gas flow, Volumetric flow, Volume flow, Feed, Q, F, Φ, Q in, Q total, F total]
    frequency_khz:
      label: Frequency
      unit: kHz
      above: 0
      headers: [Freq, f, Discharge frequency, Applied frequency, Operating frequency, Driving frequency,
                Excitation frequency, AC frequency, Plasma frequency, Pulse frequency, Repetition frequency]
    gap_mm:
      label: Discharge gap
      kind: reactor geometry
      unit: mm
      above: 0
      headers: [Gap, Gas gap, Gap width, Gap size, Gap distance, Gap length, Discharge gap width, Discharge gap size,
                Discharge gap distance, Electrode gap, Plasma gap, d gap]
    length_mm:
      label: Discharge length
      kind: reactor geometry
      unit: mm
      above: 0
      headers: [Length, L, Electrode length, Outer electrode length, Plasma length, Discharge zone length,
                Plasma zone length, Discharge region length]
    dielectric_constant:
      label: Dielectric constant
      kind: reactor geometry
      min: 1
      headers: [Relative permittivity, Permittivity, Relative dielectric constant, Dielectric const,
                Dielectric permittivity, Rel permittivity, ε, εr, eps, eps r, epsilon, epsilon r]
      # Typical handbook values at room temperature. Grades differ by several percent.
      named_by: dielectric
      named_values: {quartz: 3.8, fused silica: 3.8, SiO2: 3.8, alumina: 9.6, Al2O3: 9.6, corundum: 9.6,
                     Pyrex: 4.6, borosilicate: 4.6, Duran: 4.6, PTFE: 2.1, Teflon: 2.1}
    co2_feed_fraction:
      label: CO₂ feed fraction
      above: 0
      max: 1
      default: 1
      headers: [CO2 fraction, CO2 mole fraction, CO2 inlet fraction, CO2 in feed, CO2 fraction in feed, CO2 content,
                CO2 concentration, CO2 feed concentration, CO2 inlet concentration, Inlet CO2, CO2 in, y CO2 in, γ, gamma]
    power_kind:
      label: Kind of power
      type: category
      choices: [discharge, applied]
      default: discharge
      headers: [Power type, Power basis]
      spellings: {plasma: discharge, absorbed: discharge, dissipated: discharge, Lissajous: discharge,
                  discharge power: discharge, plasma power: discharge, applied power: applied, input: applied,
                  input power: applied, plug: applied, wall plug: applied, supply: applied}
    packing:
      label: Packing
      kind: reactor geometry
      type: category
      default: none
      headers: [Packing material, Packed bed, Packed, Bed material, Beads, Catalyst, Catalyst/packing]
      spellings: {"no": none, "0": none, "false": none, empty: none, empty reactor: none, unpacked: none,
                  no packing: none, without packing: none, no catalyst: none, plasma only: none,
                  plasma alone: none, blank: none}

    conversion_pct:
      label: CO₂ conversion
      role: target
      unit: "%"
      min: 0
      max: 100
      required: true
      headers: [Conversion, Conv, CO2 conv, Conversion degree, CO2 conversion degree, CO2 conversion efficiency,
                CO2 decomposition, CO2 dissociation, Carbon dioxide conversion, X, X CO2, χ, χ CO2, C CO2]
      implies:
        Corrected conversion: &corrected {conversion_basis: corrected}
        Corrected CO2 conversion: *corrected
        Apparent conversion: &apparent {conversion_basis: concentration}
        Apparent CO2 conversion: *apparent
        Uncorrected conversion: *apparent
        Uncorrected CO2 conversion: *apparent
    energy_efficiency_pct:
      label: Energy efficiency
      role: target
      unit: "%"
      min: 0
      max: 100
      headers: [Efficiency, EE, η, eta, Energy eff, Energetic efficiency]

    sei_kj_l:
      label: Specific energy input
      role: note
      unit: kJ/L
      above: 0
      headers: [SEI, SIE, SED, Specific input energy, Specific energy, Specific energy density, Energy density,
                Energy input]
    conversion_basis:
      label: Conversion basis
      description: Whether the conversion beside it allows for gas expansion
      role: note
      type: category
      choices: [corrected, concentration, unstated]
      default: unstated
      headers: [Basis, Expansion correction, Gas expansion correction, Corrected for expansion,
                Corrected for gas expansion, Expansion corrected]
      spellings: {"yes": corrected, "true": corrected, molar: corrected, "no": concentration,
                  "false": concentration, uncorrected: concentration, not corrected: concentration,
                  apparent: concentration}
    co2_outlet_fraction:
      label: CO₂ outlet fraction
      role: note
      min: 0
      max: 1
      headers: [Outlet CO2, CO2 out, y CO2 out, CO2 outlet concentration, CO2 output fraction,
                CO2 outlet mole fraction]
    reported_conversion_pct: {label: Reported conversion, role: note, unit: "%", min: 0, max: 100}
    reported_conversion_basis:
      label: Reported conversion basis
      role: note
      type: category
      choices: [corrected, concentration, unstated]
    reported_energy_efficiency_pct:
      {label: Reported energy efficiency, role: note, unit: "%", min: 0, headers: [Reported EE, Reported efficiency]}
    dielectric:
      label: Dielectric material
      role: note
      type: text
      headers: [Barrier, Barrier material, Dielectric barrier, Tube material, Reactor material]
    applied_power_w:
      label: Applied power
      description: Stands in for the discharge power where that is not given
      role: note
      unit: W
      above: 0
      headers: [Input power, Supply power, Supplied power, Plug power, Wall plug power, Generator power,
                Total power, P in, P applied]
    feed_gas: {label: Feed gas, role: note, type: text, headers: [Gas, Feed, Gas mixture, Feed composition, Diluent]}
    co2_flow_ml_min:
      {label: CO₂ flow, role: note, unit: mL/min, above: 0, headers: [CO2, CO2 feed flow, CO2 gas flow, CO2 inlet flow, Q CO2, F CO2]}
    diluent_flow_ml_min:
      label: Diluent flow
      role: note
      unit: mL/min
      min: 0
      headers: [Ar, He, N2, Ar flow, Argon flow, He flow, Helium flow, N2 flow, Nitrogen flow]
    flow_reference_k:
      label: Flow reference temperature
      description: The temperature to which the sheet's sccm, slm or NmL/min refer, if not 0 °C
      role: note
      unit: K
      min: 273
      max: 310
      headers: [Flow reference, Reference temperature, Standard temperature]

  derived:
    sei: 60 * power_w / flow_ml_min

  rules:
    applied_power:
      when: power_kind == "applied"
      reason: the power is the applied power, of which the discharge takes an unknown share
      effect: exclude
    packed_bed:
      when: packing != "none"
      reason: the reactor is a packed bed
      effect: exclude
    diluted_feed:
      when: co2_feed_fraction < 1
      reason: the feed is diluted
      effect: exclude
    unusual_size:
      when: (gap_mm > 30) | (gap_mm < 0.05) | (length_mm > 2000) | (length_mm < 2)
      reason: the gap or the length is far from that of any usual reactor, so its unit may be wrong
      effect: flag
"data/studies/drm-sim.yaml": |
  format: 1
  name: drm-sim
  title: "SIMULATED: dry reforming of methane in a pulsed DBD"
  description: Computed by `catalit simulate`, or imported from ZDPlasKin. It has not been checked against a reactor.
  simulated: true
  hold_out: [field_td, co2_feed_pct]

  fields:
    field_td: {label: Reduced field, unit: Td, above: 0, required: true, headers: [E/N, Field]}
    co2_feed_pct: {label: CO₂ in the feed, unit: "%", min: 0, max: 100, required: true, headers: [CO2, CO2 feed]}
    time_ms: {label: Time, unit: ms, above: 0, required: true}

    co_density_cm3: {label: CO density, role: target, unit: 1/cm³, min: 0}
    co_efficiency:
      label: CO generation efficiency
      description: CO made per CO₂ and CH₄ converted, times 10⁶
      role: target
      min: 0

    co2_conversion_pct: {label: CO₂ conversion, role: note, unit: "%", max: 100}
    ch4_conversion_pct: {label: CH₄ conversion, role: note, unit: "%", max: 100}
    status: {label: Status, description: "converged, or why not", role: note, type: text}

  # A later file's set of a gas replaces an earlier one's.
  downloads:
    - file: bolsigdb.dat
      url: https://raw.githubusercontent.com/BangShiuh/mwsl/584eb824d84f93960915b1773630dd6476b38da9/bolsigdb.dat
      sha256: cc0bdc94c33e402bc4ccd533a97063786a7d799e788222c5ba2108095b04c1ab
      credit: the Hayashi, Morgan and Phelps databases, LXCat
      licence: not to be redistributed
    - file: CO2_LXCat.txt
      url: https://raw.githubusercontent.com/LoKI-Suite/LoKI-B/8e747e52a360aeed4f14312845fb135eb0a2c822/Code/Input/CO2/CO2_LXCat.txt
      sha256: c1fecd4975d80ae161a14932485683f9a5d88e4468358afcc1034ffbde0944af
      credit: the IST-Lisbon database, LXCat
      licence: not to be redistributed
"data/studies/methanol.yaml": |
  format: 1
  name: methanol
  title: CO₂ hydrogenation to methanol, from the literature

  fields:
    family: {label: Catalyst family, kind: catalyst, type: category, required: true}
    metal_loading_wt_pct: {label: Metal loading, kind: catalyst, unit: wt%, min: 0, max: 100}
    metal_radius_pm: {label: Covalent radius of the metal, kind: catalyst, unit: pm, above: 0, headers: [CR Metal]}
    support_1: {label: Support 1, kind: catalyst, type: category, pool: support, spellings: {"0": none}}
    support_2: {label: Support 2, kind: catalyst, type: category, pool: support, spellings: {"0": none}, headers: [Name of Support 2]}
    support_3: {label: Support 3, kind: catalyst, type: category, pool: support, spellings: {"0": none}, headers: [Name of Support 3]}
    support_molar_mass_g_mol: {label: Total molar mass of the supports, kind: catalyst, unit: g/mol, min: 0, headers: [Total MW of Support]}
    promoter_1: {label: Promoter 1, kind: catalyst, type: category, pool: promoter, spellings: {"0": none}}
    promoter_1_wt_pct: {label: Promoter 1 loading, kind: catalyst, unit: wt%, min: 0, max: 100}
    promoter_2: {label: Promoter 2, kind: catalyst, type: category, pool: promoter, spellings: {"0": none}}
    promoter_2_wt_pct: {label: Promoter 2 loading, kind: catalyst, unit: wt%, min: 0, max: 100}
    calcination_temperature_k: {label: Calcination temperature, kind: catalyst, unit: K, above: 0}
    calcination_time_h: {label: Calcination duration, kind: catalyst, unit: h, min: 0}
    surface_area_m2_g: {label: BET surface area, kind: catalyst, unit: m²/g, above: 0, headers: [SBET]}
    h2_co2_ratio: {label: H₂/CO₂ ratio, above: 0, required: true, headers: [H2/CO2]}
    ghsv_ml_h_g: {label: Gas hourly space velocity, unit: mL/h/g, above: 0, required: true}
    catalyst_mass_g: {label: Catalyst amount, unit: g, min: 0}
    pressure_mpa: {label: Pressure, unit: MPa, above: 0, required: true, headers: [P]}
    temperature_k: {label: Temperature, unit: K, above: 0, required: true, headers: [T, Reaction temperature]}

    methanol_sty_mg_h_g: {label: Methanol space-time yield, role: target, unit: mg/h/g, min: 0, required: true, headers: [STY],
      proportional_to: co2_feed_ml_h_g}

  derived:
    co2_feed_ml_h_g: ghsv_ml_h_g / (1 + h2_co2_ratio)

  rules:
    no_catalyst:
      when: catalyst_mass_g == 0
      reason: the catalyst amount is zero, which probably means not reported
      effect: flag
    unnamed_promoter:
      when: ((promoter_1 == "none") & (promoter_1_wt_pct > 0)) | ((promoter_2 == "none") & (promoter_2_wt_pct > 0))
      reason: a promoter has a loading and no name
      effect: flag

  ignore: ["MW Support 1 [g mol-1]", "MW of Support 2 [g mol-1]", "MW Support 3 [g mol-1]"]

  sources:
    - file: Curated data_1234 datapoints.xlsx
      url: https://raw.githubusercontent.com/ssuvarnamanu/ML-for-thermocatalytic-CO2-hydrogenation-to-methanol/0dac9383169ef26283ab9717083689b6ebb0c998/Curated%20data_1234%20datapoints.xlsx
      sha256: 73901b99cd1931bf5d4bd48b266e86d395658aebcbc0bc64417f0d64543a4f87
      credit: Suvarna, Araújo, Pérez-Ramírez, Appl. Catal. B 2022, 315, 121530
      licence: MIT
      redistribute: true
      same_paper: {This study: "Suvarna, Araújo, Pérez-Ramírez, Appl. Catal. B 2022, 315, 121530"}
"data/studies/ocm-hte.yaml": |
  format: 1
  name: ocm-hte
  title: Oxidative coupling of methane, one lab's high-throughput screening
  hold_out: [catalyst]

  fields:
    catalyst: {label: Catalyst, role: note, type: text, required: true, headers: [Name]}
    composition:
      label: Active elements
      description: A formula, such as Na2WO4/SiO2, or the mol% of the elements on the support; `none` for a bare one
      type: composition
      required: true
      kind: catalyst
      headers: [Formula]
      support_in: support
      slots:
        - [m1, m1_mol_pct]
        - [m2, m2_mol_pct]
        - [m3, m3_mol_pct]
    support: {label: Support, type: category, default: none, kind: catalyst}
    temperature_c: {label: Temperature, unit: °C, above: -273.15, required: true, headers: [T, Temp]}
    ar_flow_ml_min: {label: Ar flow, unit: mL/min, min: 0, required: true}
    ch4_flow_ml_min: {label: CH₄ flow, unit: mL/min, above: 0, required: true}
    o2_flow_ml_min: {label: O₂ flow, unit: mL/min, above: 0, required: true}

    c2_yield_pct: {label: C₂ yield, role: target, unit: "%", min: 0, max: 100, required: true}
    ch4_conversion_pct: {label: CH₄ conversion, role: target, unit: "%", min: 0, max: 100}
    c2h4_yield_pct: {label: C₂H₄ yield, role: target, unit: "%", min: 0, max: 100}
    c2h6_yield_pct: {label: C₂H₆ yield, role: target, unit: "%", min: 0, max: 100}

    m1: {label: M1, role: note, type: text}
    m1_mol_pct: {label: M1, role: note, unit: mol%, min: 0}
    m2: {label: M2, role: note, type: text}
    m2_mol_pct: {label: M2, role: note, unit: mol%, min: 0}
    m3: {label: M3, role: note, type: text}
    m3_mol_pct: {label: M3, role: note, unit: mol%, min: 0}

  derived:
    total_flow: ar_flow_ml_min + ch4_flow_ml_min + o2_flow_ml_min
    ch4_o2: ch4_flow_ml_min / o2_flow_ml_min
    ar_fraction: ar_flow_ml_min / (ar_flow_ml_min + ch4_flow_ml_min + o2_flow_ml_min)

  rules:
    yield_above_conversion:
      when: c2_yield_pct > ch4_conversion_pct
      reason: the C₂ yield is above the CH₄ conversion
      effect: refuse

  ignore: [M1_atom_number, M2_atom_number, M3_atom_number, Support_ID, M2_mol, M3_mol, Total_flow, CT, CH4/O2,
           COy, CO2y, C2s, C2H6s, C2H4s, COs, CO2s]

  sources:
    - file: oxidative_methane_coupling.csv
      url: https://raw.githubusercontent.com/ur-whitelab/BO-ICL/43d38efca6fd91116c7550625ffb7859b6185b54/paper/dataset/oxidative_methane_coupling.csv
      sha256: b942693b1269abb2113f1ab5c82f798ff68d44b66aadf1b7f99e565a7cb905b2
      credit: Nguyen et al., ACS Catal. 2020, 10, 921
      licence: not stated; the file is a third party's copy
      set: {citation: "Nguyen et al., ACS Catal. 2020, 10, 921"}
      # The file's headers give no units.
      map:
        Temp: temperature_c
        Ar_flow: ar_flow_ml_min
        CH4_flow: ch4_flow_ml_min
        O2_flow: o2_flow_ml_min
        CH4_conv: ch4_conversion_pct
        C2y: c2_yield_pct
        C2H4y: c2h4_yield_pct
        C2H6y: c2h6_yield_pct
"data/studies/ocm.yaml": |
  format: 1
  name: ocm
  title: Oxidative coupling of methane, from the literature

  fields:
    composition:
      label: Catalyst composition
      description: A formula, such as 5 wt% Li/MgO, or the mol% of every element but oxygen, such as Mg:90 Li:10
      type: composition
      required: true
      kind: catalyst
      headers: [Catalyst, Formula, Catalyst formula]
      slots:
        - [cation_1, cation_1_mol_pct]
        - [cation_2, cation_2_mol_pct]
        - [cation_3, cation_3_mol_pct]
        - [cation_4, cation_4_mol_pct]
        - [cation_5, cation_5_mol_pct]
        - [cation_6, cation_6_mol_pct]
        - [anion_1, anion_1_mol_pct]
        - [anion_2, anion_2_mol_pct]
        - [support_1, support_1_mol_pct]
        - [support_2, support_2_mol_pct]
        - [support_3, support_3_mol_pct]
    promoter: {label: Promoter, type: category, default: none, kind: catalyst, headers: [Promotor]}
    preparation: {label: Preparation, type: category, kind: catalyst, headers: [Preparation method, Synthesis]}
    temperature_k: {label: Temperature, unit: K, above: 0, required: true, headers: [T, Temp, Reaction temperature]}
    ch4_pressure_bar: {label: CH₄ partial pressure, unit: bar, min: 0, headers: [p(CH4)]}
    o2_pressure_bar: {label: O₂ partial pressure, unit: bar, min: 0, headers: [p(O2)]}
    ch4_o2_ratio: {label: CH₄/O₂ ratio, above: 0, required: true, headers: [CH4/O2, p(CH4)/p(O2)],
      formula: ch4_pressure_bar / o2_pressure_bar}
    pressure_bar: {label: Total pressure, unit: bar, above: 0, headers: [p, p total]}
    contact_time_s: {label: Contact time, unit: s, min: 0}

    c2_yield_pct: {label: C₂ yield, role: target, unit: "%", min: 0, max: 100, required: true, headers: [Y(C2)],
      bands: [15, 20, 25]}
    ch4_conversion_pct: {label: CH₄ conversion, role: outcome, unit: "%", min: 0, max: 100, headers: [X(CH4), Methane conversion]}
    c2_selectivity_pct: {label: C₂ selectivity, role: outcome, unit: "%", min: 0, max: 100, headers: [S(C2)]}

    cation_1: {label: Cation 1, role: note, type: text}
    cation_1_mol_pct: {label: Cation 1, role: note, unit: mol%, min: 0}
    cation_2: {label: Cation 2, role: note, type: text}
    cation_2_mol_pct: {label: Cation 2, role: note, unit: mol%, min: 0}
    cation_3: {label: Cation 3, role: note, type: text}
    cation_3_mol_pct: {label: Cation 3, role: note, unit: mol%, min: 0}
    cation_4: {label: Cation 4, role: note, type: text}
    cation_4_mol_pct: {label: Cation 4, role: note, unit: mol%, min: 0}
    cation_5: {label: Cation 5, role: note, type: text}
    cation_5_mol_pct: {label: Cation 5, role: note, unit: mol%, min: 0}
    cation_6: {label: Cation 6, role: note, type: text}
    cation_6_mol_pct: {label: Cation 6, role: note, unit: mol%, min: 0}
    anion_1: {label: Anion 1, role: note, type: text}
    anion_1_mol_pct: {label: Anion 1, role: note, unit: mol%, min: 0}
    anion_2: {label: Anion 2, role: note, type: text}
    anion_2_mol_pct: {label: Anion 2, role: note, unit: mol%, min: 0}
    support_1: {label: Support 1, role: note, type: text}
    support_1_mol_pct: {label: Support 1, role: note, unit: mol%, min: 0}
    support_2: {label: Support 2, role: note, type: text}
    support_2_mol_pct: {label: Support 2, role: note, unit: mol%, min: 0}
    support_3: {label: Support 3, role: note, type: text}
    support_3_mol_pct: {label: Support 3, role: note, unit: mol%, min: 0}

  rules:
    yield_above_conversion:
      when: c2_yield_pct > 1.001 * ch4_conversion_pct
      reason: the C₂ yield is above the CH₄ conversion
      effect: refuse
    partial_pressures:
      when: ch4_pressure_bar + o2_pressure_bar > 1.05 * pressure_bar
      reason: the partial pressures add up to more than the total pressure
      effect: flag

  paper_headers: [Nr of publication]
  ignore: ["X(O2), %", "S(COx), %", "S(C2=), %", "S(C2-), %"]

  sources:
    - file: OCM.xlsx
      url: https://raw.githubusercontent.com/mts-uw/OCM/dbf7be5aadb30323f825e8f7d7f6bd3012c99dd2/data/OCM.xlsx
      sha256: c18735563df13ba4ee10ff9bae6f1b7654fa44b7b8c375b9bf9d7ae0ad7185a9
      credit: Mine et al., ChemCatChem 2021, 13, 3636; Zavyalova et al. 2011; Schmack et al. 2019
      licence: none stated
      # Its reference sheet lists these papers twice.
      same_paper: {"210": "207", "278": "277"}
"data/studies/perovskite.yaml": |
  format: 1
  name: perovskite
  title: Two-step thermochemical CO₂ splitting on perovskites

  fields:
    formula:
      label: Formula
      description: An ABO₃ perovskite, such as La0.6Sr0.4Mn0.8Fe0.2O3
      type: composition
      structure: perovskite
      kind: material
      required: true
      headers: [Material, Materials, Perovskite, Composition, Catalyst, Oxide, Chemical formula]
      slots: [[a1, a1_fraction], [a2, a2_fraction], [b1, b1_fraction], [b2, b2_fraction]]
    reduction_temperature_c:
      label: Reduction temperature
      unit: °C
      above: -273.15
      required: true
      headers: [TR temperature, Thermal reduction temperature, T red, T TR, T high, T1]
    splitting_temperature_c:
      label: Splitting temperature
      unit: °C
      above: -273.15
      required: true
      headers: [CDS temperature, CO2 splitting temperature, Oxidation temperature, Reoxidation temperature, T ox,
                T CDS, T low, T2]
    reduction_time_min:
      label: Reduction time
      unit: min
      above: 0
      headers: [TR duration, TR time, Reduction duration, t red, t TR, t1]
    splitting_time_min:
      label: Splitting time
      unit: min
      above: 0
      headers: [CDS duration, CDS time, Splitting duration, Oxidation time, Oxidation duration, t ox, t CDS, t2]
    heating_rate_k_min: {label: Heating rate, unit: K/min, above: 0, headers: [HR, Ramp, Ramp rate]}
    co2_pressure_atm: {label: CO₂ partial pressure, unit: atm, above: 0, headers: [PCO2, p(CO2), CO2 pressure]}
    flow_ml_min: {label: Gas flow, unit: mL/min, above: 0, headers: [GF, Flow, Flow rate, CO2 flow, CO2 gas flowrate]}

    co_yield_umol_g:
      label: CO yield
      description: Per cycle, and per gram of the oxide
      role: target
      unit: µmol/g
      min: 0
      required: true
      bands: [100, 300, 500]
      headers: [CO production, Experimental CO yield, CO produced, Yield]

    tolerance_factor: {label: Tolerance factor, description: Goldschmidt's; it is always computed, role: note, above: 0}
    a1: {label: A1, role: note, type: text}
    a1_fraction: {label: A1 fraction, role: note, min: 0, max: 1, headers: [C a1]}
    a2: {label: A2, role: note, type: text}
    a2_fraction: {label: A2 fraction, role: note, min: 0, max: 1, headers: [C a2]}
    b1: {label: B1, role: note, type: text}
    b1_fraction: {label: B1 fraction, role: note, min: 0, max: 1, headers: [C b1]}
    b2: {label: B2, role: note, type: text}
    b2_fraction: {label: B2 fraction, role: note, min: 0, max: 1, headers: [C b2]}

  rules:
    # One CO for each oxygen atom: about 14 mmol/g would strip a typical ABO₃ of them all.
    beyond_the_oxygen:
      when: co_yield_umol_g > 25000
      reason: the CO yield is more than any perovskite's oxygen could give
      effect: refuse
"data/studies/plasma-photo.yaml": |
  format: 1
  name: plasma-photo
  title: Plasma-coupled photocatalytic CO₂ reduction to syngas
  # One reactor's runs: a setting stays on one side of every split. With several labs, make this [lab].
  hold_out: [power_w, dosage_mg, flow_ml_min, humidity_pct, light_mw_cm2]

  fields:
    power_w: {label: Discharge power, unit: W, min: 0, required: true, headers: [Power, P, Plasma power]}
    dosage_mg:
      {label: Catalyst dosage, unit: mg, above: 0, required: true, headers: [Dosage, Catalyst mass, Catalyst amount]}
    flow_ml_min: {label: Gas flow, unit: mL/min, above: 0, required: true, headers: [Flow, Flow rate, CO2 flow]}
    humidity_pct: {label: Relative humidity, unit: "%", min: 0, max: 100, required: true, headers: [Humidity, RH]}
    light_mw_cm2: {label: Light intensity, unit: mW/cm², min: 0, required: true, headers: [Light, Irradiance]}

    co2_conversion_pct: {label: CO₂ conversion, role: target, unit: "%", min: 0, max: 100, headers: [Conversion]}
    co_yield_mmol_g_h: {label: CO yield, role: target, unit: mmol/g/h, min: 0}
    h2_yield_mmol_g_h: {label: H₂ yield, role: target, unit: mmol/g/h, min: 0}

    # A yield per gram rewards using less catalyst. These do not.
    co_rate_mmol_h: {label: CO rate, role: note, unit: mmol/h, formula: co_yield_mmol_g_h * dosage_mg / 1000}
    h2_rate_mmol_h: {label: H₂ rate, role: note, unit: mmol/h, formula: h2_yield_mmol_g_h * dosage_mg / 1000}
    co_mmol_kwh:
      {label: CO per discharge energy, role: note, unit: mmol/kWh, formula: co_yield_mmol_g_h * dosage_mg / power_w}
    h2_mmol_kwh:
      {label: H₂ per discharge energy, role: note, unit: mmol/kWh, formula: h2_yield_mmol_g_h * dosage_mg / power_w}

  derived:
    power_per_flow: power_w / flow_ml_min
    dosage_per_flow: dosage_mg / flow_ml_min
    light_per_flow: light_mw_cm2 / flow_ml_min
    humidity_by_light: humidity_pct * light_mw_cm2
    power_by_light: power_w * light_mw_cm2
    humidity_by_flow: humidity_pct * flow_ml_min
    inverse_flow: 1 / flow_ml_min
    power_per_dosage: power_w / dosage_mg
    dosage_by_light: dosage_mg * light_mw_cm2
"docs/examples/conditions.csv": |
  Power (W),Flow rate (mL/min),Gap (mm),Length (cm)
  20,25,2.5,10
  40,50,2.5,10
  40,50,1,10
"docs/examples/made-up-runs.csv": |
  Power (W),Flow rate (mL/min),Gap (mm),Length (cm),CO2 conversion (%)
  15,25,2.5,10,9.1
  30,25,2.5,10,12.4
  30,60,2.5,10,8.2
"docs/examples/perovskites.csv": |
  Formula
  La0.6Sr0.4MnO3
  La0.6Ca0.4Mn0.6Al0.4O3
  La₀.₄Sr₀.₆Mn₀.₈Fe₀.₂O₃
  Y0.5Sr0.5MnO3−δ
  (La0.8Ba0.2)(Mn0.5Co0.5)O3
"dvc.yaml": |
  # Every study in params.yaml goes through the same stages. docs/pipeline.md describes them.
  stages:
    stamp:
      cmd: python -m catalit.stamp
      always_changed: true
      params: [studies, recipes]
      outs:
        - build/stamps: {cache: false}

    curate:
      foreach: ${studies}
      do:
        cmd: python -m curation.stages.curate ${key}
        deps:
          - build/stamps/curate.txt
          - data/studies/${key}.yaml
          - data/records/${key}
          - data/private/${key}
          - data/sources/${key}
        outs:
          - build/${key}/records.parquet

    validate:
      foreach: ${studies}
      do:
        cmd: python -m curation.stages.validate ${key}
        deps:
          - build/stamps/validate.txt
          - data/studies/${key}.yaml
          - build/${key}/records.parquet
        outs:
          - build/${key}/validation.json
          - reports/${key}/data-docs

    train:
      foreach: ${studies}
      do:
        cmd: python -m pipelines.stages.train ${key}
        deps:
          - build/stamps/train.txt
          - build/stamps/${key}.json
          - data/studies/${key}.yaml
          - build/${key}/records.parquet
          - build/${key}/validation.json
        params:
          - studies.${key}.recipes
          - studies.${key}.include
        outs:
          - build/${key}/candidates

    evaluate:
      foreach: ${studies}
      do:
        cmd: python -m pipelines.stages.evaluate ${key}
        deps:
          - build/stamps/evaluate.txt
          - build/stamps/${key}.json
          - data/studies/${key}.yaml
          - build/${key}/records.parquet
          - build/${key}/validation.json
        params:
          - studies.${key}.recipes
          - studies.${key}.include
          - evaluation
        outs:
          - build/${key}/evaluation.json
          - build/${key}/held_out.parquet
        metrics:
          - metrics/${key}.json: {cache: false}
        plots:
          - build/${key}/parity.json:
              {template: parity, x: measured, y: predicted, title: "${key}: held-out predictions"}
          - build/${key}/own_runs.json:
              {template: own_runs, x: runs, y: rmse, title: "${key}: error against own runs shown"}

    package:
      foreach: ${studies}
      do:
        cmd: python -m serving.stages.package ${key}
        deps:
          - build/stamps/package.txt
          - build/${key}/candidates
          - build/${key}/evaluation.json
        params:
          - studies.${key}
        outs:
          # Kept while the stage runs, so that a failure leaves the last good model current.
          - build/${key}/current: {persist: true}

    explain:
      foreach: ${studies}
      do:
        cmd: python -m pipelines.stages.explain ${key}
        deps:
          - build/stamps/explain.txt
          - build/${key}/current
          - build/${key}/evaluation.json
          - build/${key}/held_out.parquet
          - build/${key}/records.parquet
        outs:
          - reports/${key}/report
"params.yaml": |
  # Which studies the pipeline runs, and how. docs/models.md describes every setting.
  studies:
    # recipes: the candidates. The best on held-out labs is packaged.
    # include: rules of the study whose rows are trained on after all, such as packed_bed.
    dbd: {recipes: [default], include: []}
    drm-sim: {recipes: [default], include: []}
    methanol: {recipes: [default], include: []}
    ocm: {recipes: [default], include: []}
    ocm-hte: {recipes: [default], include: []}
    perovskite: {recipes: [default], include: []}
    plasma-photo: {recipes: [default], include: []}

  evaluation:
    folds: 5
    seed: 0

  recipes:
    default:
      learners:
        process: {weight: 0.3}
        additive_process: {weight: 0.3}
        extra_trees:
          weight: 0.4
          n_estimators: 100
          max_features: 0.33
          min_samples_leaf: 2
          balance: 0.5
          most_leaves: 4000
      denoise: 0.5
      blend: cautious

    # Li et al. 2026 (10.1039/d6gc01077f), with tuning and blending on inner folds.
    dbd-hybrid:
      features: min_max
      targets: raw
      learners:
        pinn: {penalty: 0.001}
        random_forest: {}
        xgboost: {}
      trials: 10
      blend: grid
    pinn: {features: min_max, targets: raw, learners: {pinn: {penalty: 0.001}}, trials: 10}
    ann: {features: min_max, targets: raw, learners: {ann: {}}, trials: 10}
    random-forest: {features: min_max, targets: raw, learners: {random_forest: {}}, trials: 10}
    xgboost: {features: min_max, targets: raw, learners: {xgboost: {}}, trials: 10}
    sei-linear: {features: min_max, only: [sei], targets: raw, learners: {linear: {}}}

    # The OCM paper: aggregated descriptors, stratified folds, and its grids searched one setting at a time.
    ocm-lightgbm:
      features: acpd
      targets: raw
      stratify: true
      learners: {lightgbm: {}}
      tuner: sequential
      grids:
        lightgbm:
          num_leaves: [15, 31, 50, 100]
          learning_rate: [0.01, 0.05, 0.1, 0.2]
          subsample: [0.6, 0.8, 1.0]
          colsample_bytree: [0.6, 0.8, 1.0]
          n_estimators: [100, 200, 300, 500, 700, 1000]
    ocm-extra-trees:
      features: acpd
      targets: raw
      stratify: true
      # More trees never hurt a forest, so the search uses few, and its last step sets their number.
      learners: {extra_trees: {n_estimators: 20}}
      tuner: sequential
      grids:
        extra_trees:
          max_depth: [null, 10, 20, 30]
          max_features: [1.0, sqrt, log2]
          min_samples_split: [2, 5, 10]
          min_samples_leaf: [1, 2, 4]
          n_estimators: [200]

    # The perovskite paper (10.3390/en19061388). Its search had population: 50 and trials: 3000.
    perovskite-forest:
      features: sites
      targets: raw
      selection: {method: mrmr, correlation: 0.9}
      learners: {random_forest: {n_estimators: 60}}
      tuner: evolutionary
      population: 6
      trials: 18
    # The same for any study with a composition.
    selected-forest:
      features: acpd
      targets: raw
      selection: {method: mrmr, correlation: 0.9, sweep: 6}
      learners: {random_forest: {n_estimators: 40, max_features: 0.33}}
      tuner: evolutionary
      population: 4
      trials: 8

    # The plasma-photocatalysis paper: one weight for all targets, from out-of-fold predictions.
    photo-hybrid:
      features: engineered
      targets: raw
      learners:
        gradient_boosting: {n_estimators: 280, learning_rate: 0.06, max_depth: 2, subsample: 0.85}
        kernel_ridge: {alpha: 0.06, gamma: 0.1}
      blend: grid
      inner_folds: 3

    # The dry-reforming paper: a linear model of three learners' out-of-fold predictions. It ran 50 trials.
    drm-stack:
      features: min_max
      targets: raw
      learners: {decision_tree: {}, knn: {}, xgboost: {}}
      trials: 10
      blend: stack
      inner_folds: 5
