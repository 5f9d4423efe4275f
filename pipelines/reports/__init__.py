"""Figures, and the page that holds a study's. Only `shap_plots`, `effect_plots` and `report` import shap."""
