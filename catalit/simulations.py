"""Simulations' results, into the store and into files."""

import hashlib
import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from scipy import constants

from curation import store
from curation.add import add
from curation.request import Request
from pipelines.markdown import table
from pipelines.reports.kinetics_plots import co_shares, loss_shares, run_plots
from pipelines.simulation.kinetics.outcome import Outcome
from pipelines.simulation.kinetics.sweep import CONVERGED, KEYS, STUDY, in_order, sample_times_s
from pipelines.simulation.kinetics.zdplaskin import read_run
from schemas.errors import CatalitError
from schemas.export import write_csv
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole

IMPORTED = "ZDPlasKin"


def save_table(rows: pd.DataFrame, path: Path) -> None:
    text = io.StringIO()
    write_csv(rows.assign(simulated=True), text)
    write_whole(path, text.getvalue().encode())


def _remedy(workspace: Workspace) -> str:
    return f"Use another workspace, or move away {workspace.records(STUDY)} and {workspace.private(STUDY)}"


def require_one_simulator(workspace: Workspace, simulator: str) -> None:
    """Two simulators give two results for one condition, which no surrogate could agree with."""
    if others := sorted(set(store.records(workspace, STUDY)["paper"]) - {simulator}):
        raise CatalitError(
            f"{STUDY} holds records of {others[0]}, and these would be of {simulator}: another "
            f"mechanism, other "
            f"settings or other cross sections. {_remedy(workspace)}"
            f"another workspace"
        )


def store_rows(workspace: Workspace, rows: pd.DataFrame, simulator: str, private: bool = False) -> list[str]:
    """Those that are not stored yet. A condition that did not converge is stored too, flagged."""
    stored = store.records(workspace, STUDY)[[*KEYS, "co_density_cm3"]]
    results = pd.concat([stored, rows]).groupby(KEYS)["co_density_cm3"]
    if (differing := results.max() > 1.001 * results.min()).any():
        where = "{:g} Td and {:g}% CO₂".format(*differing.idxmax())
        raise CatalitError(
            f"nothing was stored: there are two different results for {where}. {_remedy(workspace)}"
        )
    new = rows[~pd.MultiIndex.from_frame(rows[KEYS]).isin(pd.MultiIndex.from_frame(stored[KEYS]))]
    if new.empty:
        return [f"Nothing changed: {STUDY} has these conditions already."]
    if (new["status"] != CONVERGED).all():
        raise CatalitError(f"nothing was stored, as every new condition is {new['status'].iloc[0]}")
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, f"sweep-{hashlib.sha256(new[KEYS].to_csv().encode()).hexdigest()[:8]}.csv")
        save_table(new.assign(citation=simulator), sheet)
        return add(workspace, STUDY, sheet, Request(private=private), keep_flagged=True).summary()


def describe_run(outcome: Outcome, folder: Path) -> Iterator[str]:
    """Save a run's densities, tables and figures. It yields a summary."""
    save_table(outcome.densities.reset_index(), folder / "densities.csv")
    for plot in run_plots(outcome):
        plot.save(folder, simulated=True)
    yield table(
        ["SIMULATED, at the end", "value"],
        outcome.at(outcome.densities.index[-1:].to_numpy()).iloc[0].dropna().items(),
    )
    if outcome.deposited_ev_cm3 is not None and outcome.chemical_ev_cm3 is not None:
        energies = {
            "deposited": outcome.deposited_ev_cm3[-1],
            "stored in products": outcome.chemical_ev_cm3[-1],
        }
        yield table(["energy", "J/cm³"], [(name, value * constants.e) for name, value in energies.items()])
    parts = {
        "energy-losses": ("electrons lose energy to", loss_shares),
        "pathways": ("CO is made or used by", co_shares),
    }
    for name, (heading, shares_of) in parts.items() if outcome.losses_ev_cm3.any() else ():
        shares = shares_of(outcome)
        save_table(shares.rename_axis(heading).reset_index(name="share_pct"), folder / f"{name}.csv")
        yield table([heading, "%"], shares[:6].items())
    yield f"Densities over time, and figures: {folder}"


def import_runs(workspace: Workspace, folders: list[Path], out: Path, private: bool = True) -> Iterator[str]:
    """Describe each ZDPlasKin run, and store those that reach the study's times and have CO."""
    runs, rows = [read_run(folder) for folder in folders], []
    for folder, (field_td, outcome) in zip(folders, runs, strict=True):
        yield from describe_run(
            outcome, out / f"{folder.resolve().name}-{field_td:g}Td-{outcome.co2_feed_pct:g}pct"
        )
        if "CO" not in outcome.molecules or outcome.densities.index[-1] < 0.9999 * sample_times_s()[-1]:
            yield f"{folder} is not stored: {STUDY} needs the density of CO from 4.5 to 5.0 ms."
        else:
            rows.append(
                outcome.at(sample_times_s()).assign(
                    field_td=field_td, co2_feed_pct=outcome.co2_feed_pct, status=CONVERGED
                )
            )
    if rows:
        require_one_simulator(workspace, IMPORTED)
        yield "\n".join(
            store_rows(workspace, in_order(pd.concat(rows, ignore_index=True)), IMPORTED, private)
        )
