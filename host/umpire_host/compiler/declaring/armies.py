"""Makes a roster of an army file's rows: its lists, its groups, and a name of its own for each unit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from umpire_host.compiler.book import Book
from umpire_host.compiler.declaring.army_file import Cell, Recruit
from umpire_host.compiler.limits import MAX_LABEL
from umpire_host.compiler.model import Place, Wrong
from umpire_host.compiler.names import slug
from umpire_host.compiler.reading.schema import RosterSpec

Item = TypeVar("Item")


@dataclass
class Entry:
    """A unit or a group, with what it inherits. With a `label`, the panel shows that for its name."""

    name: str
    place: Place
    side: int
    when: str | None
    starts: dict[str, object]
    label: str = ""
    army: str = ""  # Its list, if it is in one


def muster(
    book: Book, spec: RosterSpec, recruits: list[Recruit]
) -> tuple[list[Entry], list[Entry], list[int]]:
    """Return the units, the groups, and each unit's group."""
    grouped = any(recruit.group for recruit in recruits) or bool(spec.group or spec.group_fields)
    units: list[Entry] = []
    groups: list[Entry] = []
    membership: list[int] = []
    for army, rows in _armies(book, recruits):
        for members in _gathered(rows, _group_key) if grouped else [rows]:
            units += [_entry(book, each.name, each.side, army, each.starts) for each in members]
            if grouped:
                membership += [len(groups)] * len(members)
                groups.append(_group(book, spec, members, army))
    _name_apart(book, groups, [])
    _name_apart(book, units, [groups[at].label for at in membership])
    return units, groups, membership


def _gathered(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    """Those of one key come together, in the order in which the keys first appear."""
    found = defaultdict(list)
    for item in items:
        found[key(item)].append(item)
    return list(found.values())


def _likeness(name: str) -> str:
    return slug(name) or name


def _armies(book: Book, recruits: list[Recruit]) -> list[tuple[str, list[Recruit]]]:
    """Return each list's name and rows. Where there are lists, each side's stand together."""
    if not any(recruit.army for recruit in recruits):
        return [("", recruits)]
    found = []
    for own in _gathered(recruits, lambda recruit: recruit.side):
        lists = _gathered(own, lambda recruit: _likeness(recruit.army.text) if recruit.army else "")
        for rows in lists:
            first = rows[0]
            if not first.army and len(lists) > 1:
                cause = f"{first.name.text} is in no list, though others of its side are"
                raise Wrong(
                    f"{cause}. Name its list, and repeat its row if it is in several.", first.name.place
                )
            if first.army:
                with book.at(first.army.place), first.army.blamed():
                    book.text(first.army.text, MAX_LABEL)
                    if first.side < 0:
                        raise Wrong(f"a side chooses a list, and {first.name.text} has no side. Give it one.")
            found.append((first.army.text if first.army else "", rows))
    return found


def _group_key(recruit: Recruit) -> tuple[int, str]:
    if not recruit.group:
        remedy = "Give each unit one, in a column headed 'group'."
        raise Wrong(
            f"this roster has groups, and {recruit.name.text} is in none. {remedy}", recruit.name.place
        )
    return recruit.side, _likeness(recruit.group.text)


def _entry(book: Book, name: Cell, side: int, army: str, starts: dict[str, Cell]) -> Entry:
    label = name.text[:MAX_LABEL]
    with book.item(name.place), name.blamed():
        label = book.text(name.text.replace("_", " "), MAX_LABEL)
    return Entry(name.text, name.place, side, None, dict(starts), label, army)


def _group(book: Book, spec: RosterSpec, members: list[Recruit], army: str) -> Entry:
    """Any of its members' rows may give a group's field."""
    starts: dict[str, Cell] = {}
    for member in members:
        for name in (name for name in member.starts if name in spec.group_fields and name not in spec.fields):
            cell = member.starts[name]
            first = starts.setdefault(name, cell)
            if first.text.casefold() != cell.text.casefold():
                cause = f"{name} is the whole group's, and line {first.place.line} gives it '{first.text}'"
                book.report(f"{cell.column}: {cause}. Make them agree, or leave one blank.", cell.place)
    assert members[0].group
    return _entry(book, members[0].group, members[0].side, army, starts)


def _name_apart(book: Book, entries: list[Entry], groups: list[str]) -> None:
    """Those that can be on the table together get labels that differ, and all get names that do."""

    def namesakes() -> list[list[int]]:
        alike = _gathered(range(len(entries)), lambda at: _likeness(entries[at].name))
        return [each for each in alike if len(each) > 1]

    def qualify(entry: Entry, front: str) -> None:
        room = MAX_LABEL - len(entry.label) - len(" ")
        entry.name = f"{front} {entry.name}"
        entry.label = f"{front[: max(room, 1)].rstrip()} {entry.label}"[:MAX_LABEL]

    for alike in namesakes() if groups else ():
        for together in _gathered(alike, lambda at: (entries[at].side, entries[at].army)):
            if len({groups[at] for at in together}) > 1:
                for at in together:
                    qualify(entries[at], groups[at])
    for alike in namesakes():
        if len({entries[at].side for at in alike}) > 1:
            for entry in (entries[at] for at in alike if entries[at].side >= 0):
                qualify(entry, book.sides.labels[entry.side])
    for fielded in _gathered(entries, lambda entry: (entry.side, entry.army)):
        _number(book, fielded)
    for alike in namesakes():
        for at in alike:
            entries[at].name = f"{entries[at].army} {entries[at].name}".strip()


def _number(book: Book, entries: list[Entry]) -> None:
    taken = Counter(_likeness(entry.name) for entry in entries)
    for alike in _gathered(entries, lambda entry: _likeness(entry.name)):
        if len(alike) == 1:
            continue
        name = alike[0].name
        free = (
            number for number in range(1, 2 * len(entries) + 1) if not taken[_likeness(f"{name} {number}")]
        )
        for entry, number in zip(alike, free, strict=False):
            entry.name = f"{name} {number}"
            entry.label = f"{entry.label[: MAX_LABEL - len(f' {number}')]} {number}"
        cause = f"{len(alike)} rows are called '{name}', so they are '{alike[0].name}' to '{alike[-1].name}'"
        book.report(f"{cause}. To choose their names, give each its own.", alike[1].place, warning=True)
