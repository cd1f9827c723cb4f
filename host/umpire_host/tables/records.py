"""A file's rows under their headings, as an army list has them: one thing a row, one fact a column."""

from dataclasses import dataclass, field
from pathlib import Path

from xlrd import colname

from umpire_host.faults import Fault
from umpire_host.tables.document import Grid
from umpire_host.tables.files import read_document
from umpire_host.tables.line import Line, NamesColumns


@dataclass
class Records:
    """`titles` are what may name them, the nearest first: the lines above, the sheet and the file."""

    file: str
    sheet: str  # Only in a workbook of several
    titles: list[str]
    header: Line
    rows: list[Line] = field(default_factory=list)

    def column(self, at: int) -> str:
        """Where a column is, as a spreadsheet would show it."""
        heading = "".join(self.header.cells[at : at + 1])
        sheet = f"sheet '{self.sheet}', " if self.sheet else ""
        return f"{sheet}column {colname(at)}" + (f" ({heading})" if heading else "")


def read_records(
    path: Path, encoding: str | None, is_header: NamesColumns
) -> tuple[list[Records], list[Fault]]:
    """Return each run of rows that stands under headings, and the file's warnings."""
    document = read_document(path, encoding, stored=True, is_header=is_header)
    return [each for grid in document.grids for each in _runs(grid, path, is_header)], document.warnings


def _runs(grid: Grid, path: Path, is_header: NamesColumns) -> list[Records]:
    found: list[Records] = []
    above = list(grid.above)
    apart: list[Line] = []  # Lines of one cell after an empty row: titles, if headings come next
    after_gap = False
    for line in grid.lines:
        line = Line(line.number, [" ".join(cell.split()) for cell in line.cells])
        if is_header(line):
            above += [title.filled[0] for title in apart]
            titles = [*reversed(above), grid.name, grid.sheet, path.stem]
            found.append(Records(str(path), grid.sheet, list(filter(None, titles)), line))
            above, apart, after_gap = [], [], False
        elif not line.filled:
            after_gap = True
        elif not found:
            above.append(line.filled[0])
        elif len(line.filled) == 1 and after_gap:
            apart.append(line)
        else:
            found[-1].rows += [*apart, line]
            apart, after_gap = [], False
    if found:
        found[-1].rows += apart
    return found
