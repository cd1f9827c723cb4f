"""Reads a roster's `file`: a row for each unit, with its name, side, list, group and fields."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches

from umpire.engine import codes
from umpire_host.compiler.book import Book
from umpire_host.compiler.declaring.files import beside
from umpire_host.compiler.loadouts import Loadouts
from umpire_host.compiler.model import AlreadyReported, Place, Plain, Variable, Words, Wrong
from umpire_host.compiler.names import slug
from umpire_host.compiler.reading.schema import RosterSpec
from umpire_host.faults import UmpireError
from umpire_host.tables.line import BLANKS, Line, brief
from umpire_host.tables.records import Records, read_records

# No field can be called so, since a name has no colon.
_NAME, _SIDE, _LIST, _GROUP = ":name", ":side", ":list", ":group"
_PRINTED_NUMBER = re.compile(r"([-+−–]?\d+)(?:[.,]0)? ?[+\"”″]?")
_TICKS = {"y": "yes", "x": "yes", "✓": "yes", "✔": "yes", "n": "no"} | dict.fromkeys(BLANKS, "no")
_SUMS = ("total", "totals", "subtotal", "sum")


@dataclass(frozen=True)
class Cell:
    text: str
    place: Place
    column: str

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """A fault within is this cell's."""
        try:
            yield
        except Wrong as wrong:
            raise Wrong(f"{self.column}: {wrong.message}", self.place) from None

    def value(self, variable: Variable) -> int:
        """Read the cell as army lists print it: 4+ and 6" are numbers, a dash is 0, and x is yes."""
        text = self.text
        if variable.type is Plain.FLAG:
            text = _TICKS.get(text.lower(), text)
        elif isinstance(variable.type, Words):
            if text in BLANKS and not (variable.type.holds(text) or isinstance(variable.type, Loadouts)):
                return variable.start
        elif found := _PRINTED_NUMBER.fullmatch(text):
            text = re.sub("[−–]", "-", found[1])
        elif text in BLANKS:
            return 0 if variable.low <= 0 <= variable.high else variable.start
        with self.blamed():
            return variable.parse(text)


@dataclass
class Recruit:
    """One row. `army` is its list."""

    name: Cell
    side: int
    army: Cell | None
    group: Cell | None
    starts: dict[str, Cell] = field(default_factory=dict)


def read_recruits(book: Book, roster: str, spec: RosterSpec) -> list[Recruit]:
    place = book.source.place("rosters", roster, "file")
    headings = _Headings(roster, spec)
    recruits = []
    for name in [spec.file] if isinstance(spec.file, str) else spec.file or []:
        path = beside(book, name, place)
        try:
            runs, warnings = read_records(path, spec.encoding, headings.is_header)
        except UmpireError as error:
            raise Wrong(str(error), place) from None
        for fault in warnings:
            book.add(fault)
        # Beside an army, a workbook may hold tables whose rows have names too.
        sided = [
            run for run in runs if _SIDE in headings.meanings(run.header) or _titled_side(book, run) >= 0
        ]
        runs = [run for run in sided or runs if run.rows]
        if not runs:
            example = ", ".join(["name", *["side"] * bool(book.sides.keys), *spec.fields][:5])
            remedy = f"Give it a row of headings, such as {example}, and a row for each unit below that."
            raise Wrong(f"there are no units in this file. {remedy}", Place(str(path), 1))
        for run in runs:
            recruits += _Reader(book, run, headings).recruits()
    if not recruits and book.faulty:
        raise AlreadyReported
    if not recruits:
        raise Wrong(f"the roster {roster} has no units. Give each a row, with its name and side.", place)
    return recruits


def _titled_side(book: Book, run: Records) -> int:
    """The side that a title, a sheet or a file is named after."""
    sides = (book.sides.find(title) for title in run.titles)
    return next((side for side in sides if side is not None), codes.UMPIRE)


class _Headings:
    """What each column holds: a field, by its name or its label, or else one of our own four."""

    def __init__(self, roster: str, spec: RosterSpec) -> None:
        fields = spec.group_fields | spec.fields
        self.ignored = set(map(slug, spec.ignore))
        self.fields = list(fields)
        self.known = {"side": _SIDE, "list": _LIST, "army": _LIST, "army_list": _LIST, "group": _GROUP}
        self.known |= {spec.group: _GROUP} if spec.group else {}
        self.known |= {slug(each.label): name for name, each in fields.items() if each.label}
        self.known |= {name: name for name in fields}
        names = ("name", f"{roster}_name", "unit_name", roster, "unit", "units")
        self.names = [name for name in names if name not in self.known]

    def meanings(self, header: Line) -> list[str]:
        slugs = ["" if slug(cell) in self.ignored else slug(cell) for cell in header.cells]
        name = next((name for name in self.names if name in slugs), None)
        return [_NAME if each == name else self.known.get(each, "") for each in slugs]

    def is_header(self, line: Line) -> bool:
        meant = set(self.meanings(line)) - {""}
        return _NAME in meant and len(meant) > 1


class _Reader:
    def __init__(self, book: Book, run: Records, headings: _Headings) -> None:
        self.book, self.run, self.headings = book, run, headings
        self.meanings = headings.meanings(run.header)
        self.top = Place(run.file, run.header.number)
        self.last: Recruit | None = None

    def recruits(self) -> list[Recruit]:
        self._check_columns()
        found = []
        for line in self.run.rows:
            with self.book.item(Place(self.run.file, line.number)):
                if recruit := self._recruit(line):
                    found.append(recruit)
                    self.last = recruit
        return found

    def _warn(self, message: str, place: Place) -> None:
        sheet = f"sheet '{self.run.sheet}': " if self.run.sheet else ""
        self.book.report(sheet + message, place, warning=True)

    def _check_columns(self) -> None:
        run, meanings = self.run, self.meanings
        for at, meaning in enumerate(meanings):
            if meaning and meanings.index(meaning) < at:
                first = run.column(meanings.index(meaning))
                raise Wrong(f"{run.column(at)} says the same as {first}. Remove or rename one.", self.top)
        spare = [
            heading
            for heading, meaning in zip(run.header.cells, meanings, strict=True)
            if heading and not meaning and slug(heading) not in self.headings.ignored
        ]
        lacking = [
            name for name in ("side", *self.headings.fields) if self.headings.known[name] not in meanings
        ]
        for heading in list(spare):
            if close := get_close_matches(slug(heading), lacking, n=1, cutoff=0.75):
                spare.remove(heading)
                message = (
                    f"the column {brief(heading)} is no field, and was ignored. Did you mean '{close[0]}'?"
                )
                self._warn(message, self.top)
        if spare:
            listed = ", ".join(f'"{heading}"' for heading in spare)
            remedy = f"Declare what the rules need, or give the roster the line ignore = [{listed}]."
            message = f"columns that are no fields were ignored: {', '.join(spare)}. {remedy}"
            self._warn(message, self.top)
        if self.book.sides.keys and _SIDE not in meanings and _titled_side(self.book, run) < 0:
            message = "there is no column 'side', so these units belong to nobody. Add one if they should."
            self._warn(message, self.top)

    def _recruit(self, line: Line) -> Recruit | None:
        run, place = self.run, self.book.place
        cells: dict[str, Cell] = {}
        for at, text in enumerate(line.cells):
            if text and at >= len(self.meanings):
                remedy = "Add a heading, or put quotes round a cell that has a comma in it."
                raise Wrong(f"{run.column(at)}: {brief(text)} is under no heading. {remedy}")
            if text and self.meanings[at]:
                cells[self.meanings[at]] = Cell(text, place, run.column(at))
        name = cells.pop(_NAME, None)
        sums = _SIDE not in cells and slug(line.filled[0]) in _SUMS
        if sums or not (name or cells):
            return None
        if not (name and cells) and len(line.filled) == 1 and _SIDE in self.meanings:
            message = f"{brief(line.filled[0])} is alone in its row, and was left out"
            self._warn(f"{message}. If it is a unit, give it a name and a side.", place)
            return None
        if not name:
            raise Wrong(f"{run.column(self.meanings.index(_NAME))}: this unit has no name. Give it one.")
        side = self._side(cells.pop(_SIDE, None))
        # As on a printed list, a blank list or group is the one above.
        above = self.last if self.last and self.last.side == side else None
        army = cells.pop(_LIST, above.army if above else None)
        above = above if above and _text(above.army) == _text(army) else None
        return Recruit(name, side, army, cells.pop(_GROUP, above.group if above else None), cells)

    def _side(self, cell: Cell | None) -> int:
        sides = self.book.sides
        if cell and cell.text in BLANKS:
            return codes.UMPIRE
        if cell:
            with cell.blamed():
                return sides.number(cell.text)
        if self.last and self.last.side >= 0 and _SIDE in self.meanings:
            remedy = "Fill them in, with - for a unit of no side."
            self._warn(f"units with a blank side took the one above. {remedy}", self.top)
            return self.last.side
        return _titled_side(self.book, self.run)


def _text(cell: Cell | None) -> str:
    return cell.text.casefold() if cell else ""
