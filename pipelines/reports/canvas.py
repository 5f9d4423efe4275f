"""What all figures share: their style, and how they are saved. Importing it sets matplotlib's style."""

import io
import textwrap
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogLocator, NullLocator

from pipelines.explanation.effects import is_wide
from schemas.workspace.files import write_whole

BLUE = "#1f6fb2"
ORANGE = "#d9730d"
GREY = "#8a8f98"
PALETTE = [BLUE, ORANGE, "#2e8b57", "#a23b72", "#6f4e9c", "#8c564b", "#17a2b8", GREY]
FONT_SIZE = 9
DOTS_PER_INCH = 130
LONGEST_LABEL = 47  # characters
SAVE_OPTIONS: dict[str, dict[str, Any]] = {
    "png": {"pil_kwargs": {"compress_level": 2}},  # the default takes twice the time
    "svg": {"metadata": {"Date": None}},  # so that equal figures are equal files
}

mpl.rcParams.update(
    {
        "axes.formatter.min_exponent": 9,
        "axes.prop_cycle": cycler(color=PALETTE),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titley": 1.0,  # finding a title's place would measure every tick label at each drawing
        "figure.dpi": DOTS_PER_INCH,
        "font.sans-serif": ["DejaVu Sans", "Arial"],
        "font.size": FONT_SIZE,
        "legend.frameon": False,
        "svg.fonttype": "none",  # text stays text, which is quicker than outlines and can be edited
        "svg.hashsalt": "catalit",  # in place of random ids
        "text.hinting": "no_hinting",  # it is slow, and an SVG has none
        "text.parse_math": False,  # users' labels stay text
    }
)


@dataclass(frozen=True)
class Plot:
    name: str  # of its files
    caption: str
    figure: Figure

    def render(self, file_format: str, simulated: bool) -> bytes:
        """The content of a file in a format that matplotlib knows, such as "png"."""
        self._finish(simulated)
        return self._encoded(file_format)

    def save(self, folder: Path, simulated: bool) -> bytes:
        """Write it as PNG and as SVG, and return the SVG."""
        self._finish(simulated)
        write_whole(folder / f"{self.name}.png", self._encoded("png"))
        svg = self._encoded("svg")
        write_whole(folder / f"{self.name}.svg", svg)
        return svg

    def _finish(self, simulated: bool) -> None:
        """Mark the figure and lay it out, once. With a layout engine, each file would take two drawings."""
        if simulated:
            self.figure.suptitle("SIMULATED", color=ORANGE, weight="bold", x=0.99, ha="right", size=FONT_SIZE)
        self.figure.tight_layout(pad=0.7)
        self.figure.set_layout_engine(None)

    def _encoded(self, file_format: str) -> bytes:
        buffer = io.BytesIO()
        self.figure.savefig(buffer, format=file_format, **SAVE_OPTIONS.get(file_format, {}))
        return buffer.getvalue()


def panel(width: float = 6.4, height: float = 3.6) -> tuple[Figure, Axes]:
    """A figure of this size in inches, with one pair of axes."""
    figure = Figure((width, height))
    return figure, figure.subplots()


def panels(count: int, width: float, height: float, share_y: bool = False) -> tuple[Figure, list[Axes]]:
    """A figure of this size in inches, with a row of axes."""
    figure = Figure((width, height))
    return figure, list(figure.subplots(1, count, squeeze=False, sharey=share_y).flat)


def wrapped(text: str, width: int = 28) -> str:
    """On up to three lines of `width` characters."""
    return textwrap.fill(text, width, max_lines=3, placeholder="…")


def shortened(label: str, longest: int = LONGEST_LABEL) -> str:
    return label if len(label) <= longest else f"{label[: longest - 1]}…"


def label_rows(axes: Axes, labels: Iterable[str]) -> None:
    """Label the rows 0, 1, 2… from the top down."""
    short_labels = [shortened(label) for label in labels]
    axes.set_yticks(range(len(short_labels)), short_labels)
    axes.set_ylim(len(short_labels) - 0.4, -0.6)


def log_scale_if_wide(axes: Axes, values: Collection[float], direction: Literal["x", "y"] = "x") -> None:
    """Make an axis logarithmic, with plain numbers on it, if these values span a wide range."""
    if not len(values) or not is_wide(min(values), max(values)):
        return
    axes.set(**{f"{direction}scale": "log"})
    axis = axes.xaxis if direction == "x" else axes.yaxis
    has_room = max(values) < 500 * min(values)
    axis.set_major_locator(LogLocator(subs=(1, 3) if has_room else (1,)))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(NullLocator())
