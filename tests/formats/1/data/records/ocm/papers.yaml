format: 1
labs:
  # The benchmark on unseen papers counts these two as one, so no split of ours parts them either.
  Publications 455 and 460:
    - Wang et al., Asian Journal of Chemistry 25 (2013) 9179
    - Ahari et al., Fuel Process. Technol. 115 (2013) 79
