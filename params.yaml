# Which studies the pipeline runs, and how. docs/models.md describes every setting.
studies:
  # recipes: the candidates. The best on held-out labs is packaged.
  # include: rules of the study whose rows are trained on after all, such as packed_bed.
  dbd: {recipes: [default], include: []}
  methanol: {recipes: [default], include: []}
  ocm: {recipes: [default], include: []}
  ocm-hte: {recipes: [default], include: []}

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
