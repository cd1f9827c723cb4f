"""What an action gives: lines and throws to show, and changes to the state."""

from micropython import const

from umpire.engine import codes
from umpire.engine.formats import NamedTuple

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

# A phrase is ASCII in which two bytes, the first from ITEM_FLAG up, stand for a text item of the pack.
ITEM_FLAG = 0x80
Line = NamedTuple("Line", [("style", int), ("audience", int), ("phrase", bytes)])

Throw = NamedTuple(
    "Throw",
    [
        ("style", int),
        ("audience", int),
        ("source", int),  # Minus the item of its roll, or else its caption's item
        ("side", int),  # Whose dice they are, or -1
        ("die", int),  # The die's size, or minus the item that lists its faces
        ("reading", int),
        ("target", int),  # The reading's argument
        ("faces", "list[int]"),
    ],
)

Change = NamedTuple("Change", [("cell", int), ("old", int), ("new", int)])

# Real dice that are still to be typed in. `die` is minus the item that lists their faces, or 0.
Wanted = NamedTuple(
    "Wanted", [("number", int), ("faces", "Sequence[int]"), ("audience", int), ("caption", int), ("die", int)]
)

if TYPE_CHECKING:
    Event = Line | Throw


def phrases(events: "Iterable[Event]", style: int) -> "list[bytes]":
    """Those of the lines that have this style."""
    return [event.phrase for event in events if isinstance(event, Line) and event.style == style]


class Outcome:
    """What to show and what changed. Nothing changes if it is refused, asks or lacks dice."""

    # Those before a refusal that tells a secret. They must come first, or a caution
    # would tell that there is no such refusal, and leave no entry in the log.
    cautions: "Sequence[bytes]" = ()

    def __init__(self) -> None:
        self.public: "list[Event]" = []
        self.secret: "list[Event]" = []
        self.hinted = False  # Whether to offer peek. It never depends on a secret.
        # REVEAL if it revealed a secret before it offered peek, plus LATE_REVEAL if it did at another time
        self.revealed = 0
        self.changes: "list[Change]" = []  # By rising cell
        self.refusal: "str | None" = None
        self.question = 0  # The pack's Variable that awaits an answer, or minus the roll that awaits a pick
        self.wanted: "Wanted | None" = None
        self.registers: "list[int]" = []
        self.phrases: "dict[int, bytes]" = {}

    def heard_by(self, audience: int) -> "list[Event]":
        """The list that holds this audience's events."""
        return self.public if audience == codes.PUBLIC else self.secret
