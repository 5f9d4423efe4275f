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
        - build/stamps/${key}.data
        - data/studies/${key}.yaml
        - data/records/${key}
        - data/private/${key}
        - data/sources/${key}
      outs:
        # This and the metrics are kept while their stages run, so that an absent source loses neither.
        - build/${key}/records.parquet: {persist: true}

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
        - metrics/${key}.json: {cache: false, persist: true}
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
        - reports/${key}/model-card.md: {persist: true}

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
