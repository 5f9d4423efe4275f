format: 1
corrections:
  - {record: rdbd3c4eec89, column: splitting_temperature_c, was: 900, now: 950, reason: an example}
withdrawals:
  - {record: r8994e49dca8, reason: an example}
