"""The page of a study's data checks. great-expectations' own would load scripts from other hosts."""

from collections import Counter
from importlib.resources import files

import jinja2

from curation.quality.suite import CHECKS
from curation.quality.validation import Validation
from schemas.study import Study


def render_page(study: Study, validation: Validation) -> str:
    """One HTML file that loads nothing and runs nothing."""
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    template = environment.from_string(files("curation.quality").joinpath("page.html.j2").read_text("utf-8"))
    counts = Counter(outcome.status for outcome in validation.outcomes)
    return template.render(study=study, validation=validation, counts=counts, headings=CHECKS)
