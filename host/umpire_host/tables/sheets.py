"""A workbook's sheets, whichever program saved them."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from xlrd import colname

from umpire_host.faults import Fault
from umpire_host.tables.blocks import find_grids
from umpire_host.tables.document import Document, Grid, check_size
from umpire_host.tables.line import Line, clean
from umpire_host.tables.lists import find_lists
from umpire_host.tables.merging import Span, fill_merged

_UNNAMED = re.compile(r"(?:Sheet|Tabelle|Feuil(?:le)?|Hoja|Foglio|Blad) ?\d*")


@dataclass
class Sheet:
    """`rows` has the text of each row that is not empty, by its index from 0."""

    name: str
    hidden: bool
    rows: dict[int, list[str]] = field(default_factory=dict)
    merged: list[Span] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


class Size:
    """Counts what a workbook's reader has been through, and stops it at the limits."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def add(self, rows: int, cells: int) -> None:
        self._rows += rows
        self._cells += cells
        check_size(self._rows, self._cells)


def one_line(text: str) -> str:
    return re.sub(r"(?:_x000D_)?[\r\n]\s*", " ", clean(text)).strip()


def read_sheets(kind: str, sheets: list[Sheet], file: str, keep_hidden: bool, whole: bool) -> Document:
    """With `whole`, each sheet is one grid, and is not searched for tables."""
    document = Document(kind, [])

    def left_out(what: str) -> None:
        message = f"{what} is hidden, so it was left out. To import it, unhide it."
        document.warnings.append(Fault(message, file, warning=True))

    sheets = [sheet for sheet in sheets if sheet.rows]
    for sheet in sheets:
        if sheet.hidden and not keep_hidden:
            left_out(f"sheet '{sheet.name}'")
            continue
        lines = _lines(sheet)
        if not keep_hidden:
            for column in _drop_hidden_columns(sheet, lines):
                left_out(f"column {colname(column)} of sheet '{sheet.name}'")
        title = "" if _UNNAMED.fullmatch(sheet.name) else sheet.name
        for grid in [Grid(title, lines)] if whole else grids_in(lines, title, sheet.name):
            grid.name, grid.sheet = grid.name or title, sheet.name if len(sheets) > 1 else ""
            document.grids.append(grid)
    return document


def grids_in(lines: list[Line], heading: str, name: str) -> list[Grid]:
    """Return the tables in a sheet or a CSV file, or the lists if it has only one column."""
    wide = any(len(line.filled) > 1 for line in lines)
    return find_grids(lines, heading) if wide else find_lists(lines, name, spreadsheet=True)


def _drop_hidden_columns(sheet: Sheet, lines: list[Line]) -> list[int]:
    """Take them out of the lines, and return those that had text."""
    hidden = {at for at in range(len(lines[0].cells)) if any(at in span for span in sheet.hidden_columns)}
    used = [at for at in sorted(hidden) if any(line.cells[at] for line in lines)]
    for line in lines:
        line.cells = [cell for at, cell in enumerate(line.cells) if at not in hidden]
    return used


def _lines(sheet: Sheet) -> list[Line]:
    """Return rows of one width, with one blank line for each run of empty rows."""
    indexes = sorted({index + step for index in sheet.rows for step in (0, 1)})
    width = max(map(len, sheet.rows.values()))
    check_size(0, width * len(indexes))
    lines = [Line(index + 1, (sheet.rows.get(index, []) + [""] * width)[:width]) for index in indexes]
    spans = [
        span._replace(top=bisect_left(indexes, span.top), bottom=bisect_left(indexes, span.bottom))
        for span in sheet.merged
        if span.top in sheet.rows
    ]
    fill_merged(lines, spans)
    return lines
