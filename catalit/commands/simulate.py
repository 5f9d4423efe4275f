"""`catalit simulate`: the plasma kinetics of dry reforming."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import catalit
from schemas.errors import CatalitError
from schemas.workspace import Workspace

app = typer.Typer()


@app.command()
def simulate(
    runs: Annotated[list[Path] | None, typer.Argument(metavar="[DIR]...", help="With --import.")] = None,
    field: Annotated[
        str, typer.Option(metavar="TD", help="A reduced field, or FIRST:LAST:STEP.")
    ] = "72:92:2",
    co2: Annotated[str, typer.Option(metavar="PCT", help="CO2 in the feed, likewise.")] = "30:70:5",
    cross_sections: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Your own, from LXCat.")
    ] = None,
    importing: Annotated[
        bool, typer.Option("--import", help="Read folders of ZDPlasKin's qt_*.txt.")
    ] = False,
    public: Annotated[
        bool, typer.Option("--public", help="Let git and releases have imported runs.")
    ] = False,
    fill: Annotated[
        bool, typer.Option("--fill", help="Print the grid, with the surrogate filling gaps.")
    ] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="For tables and figures.")] = None,
) -> None:
    """Simulate one condition and show it, or a sweep and store it in drm-sim."""
    from catalit import simulations
    from pipelines.reports.kinetics_plots import sweep_plot
    from pipelines.simulation.kinetics.boltzmann import NotConverged
    from pipelines.simulation.kinetics.sweep import CONVERGED, STUDY, Simulator, conditions_of, filled
    from schemas.export import write_csv

    workspace, conditions = Workspace.find(), conditions_of(field, co2)
    out = out or workspace.reports(STUDY) / "simulations"
    if importing != bool(runs) or (importing and fill):
        raise CatalitError("give --import with one or more folders, and without --fill")
    if runs:
        for block in simulations.import_runs(workspace, runs, out, private=not public):
            print(block, end="\n\n")
    elif fill:
        write_csv(filled(catalit.load(STUDY), catalit.records(STUDY), conditions), sys.stdout)
    elif len(conditions) == 1:
        try:
            outcome = Simulator.of(workspace, cross_sections or ()).run(conditions[0])
        except NotConverged as error:
            raise CatalitError(f"this condition did not converge: {error}") from None
        print(*simulations.describe_run(outcome, out / "{:g}Td-{:g}pct".format(*conditions[0])), sep="\n\n")
    else:
        simulator = Simulator.of(workspace, cross_sections or ())
        simulations.require_one_simulator(workspace, simulator.name)
        rows = simulator.sweep(conditions, workspace.build / STUDY / "sweeps")
        simulations.save_table(rows, out / "sweep.csv")
        sweep_plot(rows).save(out, simulated=True)
        failed = len(rows[rows["status"] != CONVERGED].drop_duplicates(["field_td", "co2_feed_pct"]))
        print(
            f"SIMULATED {len(conditions)} conditions, of which {failed} did not converge. Table and "
            f"figure: {out}"
        )
        print(*simulations.store_rows(workspace, rows, simulator.name), sep="\n")
