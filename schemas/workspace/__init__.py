"""A workspace on disk: its paths, atomic files, the fingerprints of the code that it ran, and telemetry."""

from schemas.workspace.paths import Workspace

__all__ = ["Workspace"]
