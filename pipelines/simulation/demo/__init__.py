"""Made-up records with known drivers, for showing and testing methods. They back no claim of accuracy."""
