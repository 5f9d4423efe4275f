"""How sure a prediction is.

An interval is made in four steps, one module each:

1. `links` maps the target to an unbounded scale, on which errors add up.
2. `residuals` describes each row to the error model: where it lies, and what foretells a large error.
3. `lab_effect` is that model, a Student-t process. Given a lab's own runs, if any, it returns a centre and
   a half-width on the link's scale. `fit.lab_effect` learns and calibrates it on held-out labs.
4. `forecast` maps centre ± half-width back through the link.

`domain` is apart from these: it says whether a row lies among the training data.
"""
