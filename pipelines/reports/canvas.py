"""What all figures share."""

import io
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogLocator

from schemas.workspace.files import write_whole

BLUE, ORANGE, GREY = "#1f6fb2", "#d9730d", "#8a8f98"
mpl.rcParams.update(
    {
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(
            color=[BLUE, ORANGE, "#2e8b57", "#a23b72", "#6f4e9c", "#8c564b", "#17a2b8", GREY]
        ),
        "font.size": 9,
        "legend.frameon": False,
        "svg.hashsalt": "catalit",  # so that equal figures are equal files
        "text.parse_math": False,  # users' labels stay text
        "axes.formatter.min_exponent": 9,
    }
)


@dataclass(frozen=True)
class Plot:
    name: str
    caption: str
    figure: Figure

    def render(self, kind: str, simulated: bool) -> bytes:
        if simulated:
            self.figure.suptitle("SIMULATED", color=ORANGE, weight="bold", x=0.99, ha="right", size=9)
        buffer = io.BytesIO()
        self.figure.savefig(buffer, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None)
        self.figure.set_layout_engine("none")  # laying it out again would only take time
        return buffer.getvalue()

    def save(self, folder: Path, simulated: bool) -> bytes:
        """As SVG, which is returned, and as PNG."""
        write_whole(folder / f"{self.name}.png", self.render("png", simulated))
        write_whole(folder / f"{self.name}.svg", svg := self.render("svg", simulated))
        return svg


def panels(count: int = 1, width: float = 6.4, height: float = 3.6, **shared: Any) -> tuple[Figure, Any]:
    """A figure with one row of axes."""
    figure = Figure((width, height), layout="constrained")
    return figure, figure.subplots(1, count, squeeze=False, **shared)[0]


def wrapped(text: str, width: int = 28) -> str:
    return textwrap.fill(text, width, max_lines=3, placeholder="…")


def name_rows(axes: Any, labels: Iterable[str]) -> None:
    """Label the rows 0, 1, 2… from the top down."""
    short = [label if len(label) < 48 else f"{label[:46]}…" for label in labels]
    axes.set_yticks(range(len(short)), short)
    axes.set_ylim(len(short) - 0.4, -0.6)


def log_if_wide(axes: Any, values: Any, side: str = "x") -> None:
    if len(values) and 0 < 20 * min(values) < max(values):
        axis = getattr(axes, f"{side}axis")
        axes.set(**{f"{side}scale": "log"})
        axis.set_major_locator(LogLocator(subs=(1, 3) if max(values) < 500 * min(values) else (1,)))
        axis.set_major_formatter("{x:g}")
        axis.set_minor_formatter("")
