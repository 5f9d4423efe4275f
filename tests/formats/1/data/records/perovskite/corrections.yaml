format: 1
corrections:
  - {record: rd4f6cf5c318, column: splitting_temperature_c, was: 1100, now: 950, reason: an example}
withdrawals:
  - {record: r034bbbc222d, reason: an example}
