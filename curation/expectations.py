"""The data-set measures as a great-expectations suite, and its Data Docs page."""

import html
import os
import re
from importlib.resources import files
from typing import Any

import pandas as pd

from curation.dataset import MEASURES, concerns

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def validate(records: pd.DataFrame, measured: pd.DataFrame) -> dict[str, Any]:
    """Each expectation's result, by name. A measure's table has a row for each of its subjects."""
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations as gx
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("catalit").add_dataframe_asset("study")
    batches = asset.add_batch_definition_whole_dataframe("whole")
    some = gx.expectations.ExpectTableRowCountToBeBetween(min_value=1, description="The study has records.")
    results = {"records": batches.get_batch({"dataframe": records}).validate(some)}
    for one in MEASURES:
        table = pd.DataFrame({one.name: measured["value"][measured["measure"] == one.name]})
        within = gx.expectations.ExpectColumnValuesToBeBetween(
            column=one.name, max_value=one.limit, description=f"{one.meaning} is at most {one.limit:g}."
        )
        if len(table):
            results[one.name] = batches.get_batch({"dataframe": table}).validate(within)
    return results


def data_docs(title: str, results: dict[str, Any], measured: pd.DataFrame) -> str:
    """great-expectations' own report, in a page that loads nothing: its usual page needs other hosts."""
    from great_expectations.render.renderer import ValidationResultsColumnSectionRenderer
    from great_expectations.render.view import DefaultJinjaSectionView

    sections = [
        DefaultJinjaSectionView().render(
            {
                "section": ValidationResultsColumnSectionRenderer().render([one]).to_json_dict(),
                "section_loop": {"index": index},
            }
        )
        for index, one in enumerate(results.values(), 1)
    ]
    report = re.sub(r"(?s)<script.*?</script>", "", "\n".join(sections))
    items = "".join(f"<li>{html.escape(line)}</li>" for line in concerns(measured))
    met = sum(one.success for one in results.values())
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f'<meta name="viewport" content="width=device-width"><title>{html.escape(title)}</title>\n'
        f"<style>{files('curation').joinpath('data_docs.css').read_text('utf-8')}</style>\n"
        f"<h1>{html.escape(title)}</h1>\n<p>{met} of {len(results)} expectations on the data set are met. "
        f"One that is not is a reason to look, and stops nothing.</p>\n<ul>{items}</ul>\n{report}\n</html>\n"
    )
