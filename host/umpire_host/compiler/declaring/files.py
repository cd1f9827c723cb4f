"""Finds the files that a scenario names."""

import os
from pathlib import Path

from umpire_host.compiler.book import Book
from umpire_host.compiler.model import Place, Wrong


def beside(book: Book, name: str, place: Place) -> Path:
    """Return a file in the scenario's folder, and note it among the scenario's sources."""
    folder = book.source.path.parent
    path = folder / name.replace("\\", "/").replace("\0", "")
    # Unlike Path's methods, these two raise nothing for a loop of links or an overlong name.
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise Wrong(f"'{name}' is outside the scenario's folder. Copy it there.", place)
    if path not in book.sources:
        book.sources.append(path)
    if not os.path.isfile(path):
        raise Wrong(f"there is no file '{name}' beside the scenario. Check its name.", place)
    return path
