"""Figures beside their targets: `python -m tools.bench [--uf2 PATH] [--only NAME]`."""

from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool = True
    detail: str = ""
    """Why it could not be measured."""
