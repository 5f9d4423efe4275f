studies:
  dbd:
    recipes: [default]
    include: []
  perovskite:
    recipes: [default]
    include: []
evaluation: {folds: 5, seed: 0}
recipes:
  default:
    learners:
      process: {steps: 10}
      extra_trees: {n_estimators: 3}
    denoise: 0.5
    blend: cautious
  stacked:
    features: sites
    targets: raw
    selection: {method: mrmr, sweep: 3}
    learners:
      knn: {}
      linear: {}
      svr: {}
    blend: stack
  boosted:
    features: acpd
    learners:
      gradient_boosting: {n_estimators: 4}
