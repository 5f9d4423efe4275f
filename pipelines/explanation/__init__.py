"""Why a model predicts what it does. These are associations in its records, and not causes.

shapley        the Shapley values of any game, exact or sampled
players        the game of one prediction: its players, and the conditions of each coalition
explainer      the two together, for a model's rows; the bento needs only these three and `samples`
shap_matrix    many rows' values as a matrix, and as the shap library's `Explanation`
effects        partial dependence, response curves and interactions
contrasts      which levels and elements go with a higher target, in the records themselves
overview       what a report shows of a model
"""
