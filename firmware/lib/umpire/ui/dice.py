"""A result's dice: drawn as dice if they are few, else as numbers.

One that reached the number needed is filled, so colour is never the only sign.
"""

from micropython import const

from umpire.engine import codes
from umpire.engine.events import Throw
from umpire.engine.formats import NamedTuple
from umpire.engine.pools import matching
from umpire.ui import font
from umpire.ui.canvas import cut, first, glyphs, inverted, pictures, remember, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from umpire.engine.events import Event
    from umpire.engine.pack import Pack
    from umpire.ui.canvas import Canvas, Picture

_NEEDS = {codes.AT_LEAST: "%d+", codes.AT_MOST: "%d-"}
_AGAIN = {codes.REROLL: "reroll", codes.EXPLOSION: "again"}
_WIDTH = const(128)
_MARGIN = const(2)
_GAP = const(4)  # After a throw of large dice
_LARGE_ROW_WIDTH = const(134)  # The last die's gap and the last throw's may fall off the edge.
_LARGE_DIE_WIDTH = const(16)
_LARGE_DIE_FRAME = const(5)
_SMALL_DIE_FRAME = const(4)
_MOST_LARGE_DICE = const(8)
_MOST_LARGE_THROWS = const(18)  # No more fit a page.
_CAPTION_LETTERS = const(10)
_PIP_FACES = const(6)
# A column of a die is 14 bits, with bit 0 on top.
_HIGH = const(0x0018)
_MID = const(0x00C0)
_LOW = const(0x0600)
_EDGE = const(0x1FFE)
_FILLED = const(0x3FFF)
_OUTLINE = const(0x2001)
_INSIDE_WIDTH = const(12)
# For each face, the pips in its left, middle and right column
_PIPS = const(
    (
        (0, _MID, 0),
        (_LOW, 0, _HIGH),
        (_LOW, _MID, _HIGH),
        (_HIGH | _LOW, 0, _HIGH | _LOW),
        (_HIGH | _LOW, _MID, _HIGH | _LOW),
        (_HIGH | _MID | _LOW, 0, _HIGH | _MID | _LOW),
    )
)
_LOWEST_FACE = const(-32768)

# A throw as it is shown. `need` is the number needed, such as "4+", or else an unusual die's name.
# `names` are those of its die's faces, if they have any.
Group = NamedTuple(
    "Group",
    [("caption", str), ("need", str), ("throw", Throw), ("faces", "list[int]"), ("names", "Sequence[str]")],
)


class Row:
    """A row of a result."""

    height = 1
    leads = False  # Whether it must not be the last on its page
    has_words = False

    def draw(self, canvas: "Canvas", page: int) -> None:
        raise NotImplementedError


def groups_of(events: "Iterable[Event]", pack: "Pack | None") -> "Iterator[Group]":
    last = None
    for event in events:
        if isinstance(event, Throw) and event.style != codes.DRAW:
            caption = _AGAIN.get(event.style) or (pack.text(pack.caption(event.source)) if pack else "")
            names = pack.names(event.die) if event.die < 0 and pack else ()
            need, shown = "" if names else _need(event), event.faces
            if event.style > codes.PICKED:  # The dice that were rerolled have left the table.
                shown = [face for at, face in enumerate(shown) if not (event.style - codes.PICKED) >> at & 1]
                if not shown:
                    continue
            alike = last and last.caption == caption and last.need == need and last.names == names
            if last and alike and len(last.faces) == len(shown) == 1:
                shown = last.faces + shown  # A D66 is rolled as two dice.
            elif last:
                yield last
            last = Group(caption, need, event, shown, names)
    if last:
        yield last


def _need(throw: Throw) -> str:
    if throw.reading in _NEEDS:
        return _NEEDS[throw.reading] % throw.target
    return "D%d" % throw.die if throw.die > 0 and throw.die != _PIP_FACES else ""


def matches(throw: Throw, pool: "list[int]") -> "list[int]":
    """The places of the dice that reached the number needed."""
    return matching(pool, throw.reading, throw.target) if throw.reading in _NEEDS else []


def large_rows(source: "Iterator[Group]", room: int) -> "list[Row]":
    """Dice drawn as dice, with captions or else without. None if they need more than `room` pages."""
    groups = first(source, _MOST_LARGE_THROWS + 1)
    if all([len(group.faces) <= _MOST_LARGE_DICE for group in groups]):
        for letters in (_CAPTION_LETTERS, 0):
            rows = fill(groups, letters, room // _LargeRow.height)
            if rows:
                return rows
    return []


def fill(groups: "list[Group]", letters: int, most: int) -> "list[Row]":
    rows: "list[Row]" = []
    row, left = _LargeRow(), 0
    for caption, need, throw, faces, names in groups:
        if len(caption) > letters:
            caption = cut(caption.split(" ")[0], letters)
        # Named faces are wide, so they run on from row to row.
        for part in [[face] for face in faces] if names else (faces,):
            group, caption = Group(caption, need, throw, part, names), ""
            width = _label_width(group) + sum([_large_width(face, names) for face in part]) + _GAP
            if width > left:
                if width > _LARGE_ROW_WIDTH or len(rows) >= most:
                    return []
                row, left = _LargeRow(), _LARGE_ROW_WIDTH
                rows.append(row)
            row.groups.append(group)
            left -= width - _GAP if names else width
    return rows


def _large_width(face: int, names: "Sequence[str]") -> int:
    if not names and 0 <= face <= 9:
        return _LARGE_DIE_WIDTH
    return max(
        _LARGE_DIE_WIDTH,
        font.WIDTH * len(names[face] if names else str(face)) + _LARGE_DIE_FRAME + bool(names),
    )


def _label_width(group: Group) -> int:
    letters = max(len(group.caption), len(group.need))
    return font.WIDTH * letters + _MARGIN if letters else 0


class _LargeRow(Row):
    height = 2

    def __init__(self) -> None:
        self.groups: "list[Group]" = []

    def draw(self, canvas: "Canvas", page: int) -> None:
        top = bottom = b""
        for group in self.groups:
            blank = bytes(_label_width(group))
            above, below = (group.caption, group.need) if group.need else ("", group.caption)
            top += (glyphs(above) + blank)[: len(blank)]
            bottom += (glyphs(below) + blank)[: len(blank)]
            for upper, lower in dice_of(group.throw, group.faces, group.names):
                top += upper
                bottom += lower
            if not group.names or group is self.groups[-1]:
                top += bytes(_GAP)
                bottom += bytes(_GAP)
        x = max(0, (_LARGE_ROW_WIDTH - len(top)) // 2)
        canvas.put(x, page, top)
        canvas.put(x, page + 1, bottom)


def small_rows(groups: "Iterator[Group]") -> "Iterator[Row]":
    """Dice as numbers, beside their label if that fits and else below it. Named faces are counted."""
    for group in groups:
        pool = group.faces
        if group.names:
            # Until the text is broken into lines, _ keeps each count beside its name.
            tally = ["%d_%s" % (pool.count(face), group.names[face]) for face in sorted(set(pool))]
            for line in wrap((group.caption and group.caption + ": ") + ", ".join(tally)):
                row = _CaptionRow(line.replace("_", " "))
                row.leads = False
                yield row
            continue
        label = " ".join([part for part in (group.caption, group.need) if part])
        digits = max(len(str(max(pool))), len(str(min(pool))))
        width = font.WIDTH * digits + _SMALL_DIE_FRAME
        if _MARGIN + font.WIDTH * (len(label) + 1) + width * len(pool) <= _WIDTH:
            yield _SmallRow(label + " ", group.throw, pool)
            continue
        yield _CaptionRow(label)
        each = _WIDTH // width
        for at in range(0, len(pool), each):
            yield _SmallRow("", group.throw, pool[at : at + each])


class _CaptionRow(Row):
    leads = True

    def __init__(self, text: str) -> None:
        self.text = text

    def draw(self, canvas: "Canvas", page: int) -> None:
        canvas.line(page, self.text)


class _SmallRow(Row):
    def __init__(self, label: str, throw: Throw, pool: "list[int]") -> None:
        self.label = label
        self.throw = throw
        self.pool = pool

    def draw(self, canvas: "Canvas", page: int) -> None:
        pool = self.pool
        made = [pool[at] for at in matches(self.throw, pool)]
        strips = {face: small(face, face in made) for face in set(pool)}
        canvas.put(_MARGIN, page, glyphs(self.label) + b"".join([strips[face] for face in pool]))


def dice_of(throw: Throw, pool: "list[int]", names: "Sequence[str]") -> "list[Picture]":
    made, pips = matches(throw, pool), throw.die == _PIP_FACES
    return [
        large(names[face] if names else face, pips and 1 <= face <= _PIP_FACES, at in made)
        for at, face in enumerate(pool)
    ]


def large(face: "int | str", pips: bool, filled: bool) -> "Picture":
    """A die 14 pixels high, with a gap after it."""
    key = "%d%s" % (filled, face) if isinstance(face, str) else 4 * (face - _LOWEST_FACE) + 2 * pips + filled
    if key in pictures:
        return pictures[key]
    if pips:
        left, middle, right = _PIPS[int(face) - 1]
        inside = [0, 0, left, left, 0, middle, middle, 0, right, right, 0, 0]
    else:
        digits = [byte << 3 for byte in glyphs(str(face))]
        margin = max(1, (_INSIDE_WIDTH - len(digits)) // 2)
        # Digits end in a blank column, so they start one further in.
        inside = [0] * (margin + 1) + digits + [0] * (margin - 1)
    body = [_FILLED ^ bits if filled else _OUTLINE | bits for bits in inside]
    return remember(key, [bits << 1 for bits in [_EDGE] + body + [_EDGE, 0, 0]])


def small(face: int, filled: bool) -> bytes:
    """A face as a number on one page, for large pools."""
    digits = glyphs(str(face))
    return b"\x7e\xff" + inverted(digits) + b"\x7e\0" if filled else b"\0\0" + digits + b"\0\0"
