"""BayBE's default recommender on the replay in a folder: `python baybe_side.py FOLDER PART`."""

import json
import sys
import warnings
from pathlib import Path

import pandas as pd
import torch
from baybe import Campaign
from baybe.parameters import CustomDiscreteParameter, NumericalDiscreteParameter
from baybe.searchspace import SearchSpace
from baybe.targets import NumericalTarget


def count(space: SearchSpace, rows: pd.DataFrame, start: list[int], most: int) -> int:
    names, shown = list(space.parameter_names), rows.iloc[start]
    campaign = Campaign(space, NumericalTarget("y").to_objective(), allow_recommending_already_measured=False)
    for made in range(len(start), most):
        campaign.add_measurements(shown[[*names, "y"]])
        shown = campaign.recommend(batch_size=1).merge(rows, on=names)[:1]
        if shown["top"].iloc[0]:
            return made + 1
    return most


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    torch.manual_seed(0)
    here, part = Path(sys.argv[1]), sys.argv[2]
    table, asked = pd.read_csv(here / "rows.csv"), json.loads((here / f"starts-{part}.json").read_text())
    numbers = table.columns.drop(["item", "y", "top"])
    parameters = [NumericalDiscreteParameter(name, sorted(set(table[name]))) for name in numbers]
    parameters.append(
        CustomDiscreteParameter("item", pd.read_csv(here / "items.csv", index_col="item"), decorrelate=False)
    )
    searched = SearchSpace.from_dataframe(table[[*numbers, "item"]].drop_duplicates(), parameters)
    counts = [count(searched, table, start, asked["most"]) for start in asked["starts"]]
    (here / f"answer-{part}.json").write_text(json.dumps(counts))
