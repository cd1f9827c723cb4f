"""Checks stored bytes from a file or a cable. The device's own readers trust what they are given."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from umpire.engine import codes
from umpire.engine.pack import Pack
from umpire.engine.pools import TypedDice
from umpire.game import game, lifecycle, records
from umpire.game.records import Record
from umpire_host.playing.spelling import throws_in

if TYPE_CHECKING:
    from umpire.engine.events import Event

_HASH_BYTES = 32
_KINDS = (
    records.ROLL,
    records.PAUSE,
    records.UNDO,
    records.CORRECTION,
    records.REFUSAL,
    records.WRONG_CODE,
    records.OPENED,
    records.END,
)


class Unsound(Exception):
    """No device would have written this. The argument says why."""


class CheckedDice(TypedDice):
    """Faces from a file. The device's keys can type only what a die has, so the engine does not look."""

    def roll(self, count: int, faces: Sequence[int]) -> list[int]:
        rolled = super().roll(count, faces)
        if any(face not in faces for face in rolled):
            raise Unsound("it has a face that its die does not have")
        return rolled


@dataclass(frozen=True)
class Header:
    data: bytes
    seed_hash: bytes
    cut: str
    options: list[int]
    seed: bytes
    follows: str  # The closing code of the game that it carries on from, if it does
    carried: list[int]  # Then its first state, or in a public log the public cells of that
    carried_hash: bytes


def faces_of(record: Record) -> list[int]:
    """Every face that a record shows, the public ones first."""
    return [face for throw in throws_in(events_of(record)) for face in throw.faces]


def awaits_dice(record: Record) -> bool:
    """Whether it is the pause that is logged before real dice are asked for."""
    return record.kind == records.PAUSE and not record.question


def read_header(pack: Pack, data: bytes, first_state: bytes = b"") -> Header:
    asked = pack.action(codes.SETUP).variables()
    code_at = lifecycle.OPTIONS_AT + 2 * len(asked)
    carries = bool(pack.kept) and records.public_end(data) > code_at
    hash_at = code_at + records.CODE_BYTES * carries
    seed_at = hash_at + _HASH_BYTES * carries
    whole = len(data) in (hash_at, seed_at + records.SEED_BYTES) and records.public_end(data) == hash_at
    head = records.decode_header(data) if whole else None
    if not head or head.mark != lifecycle.HEADER_MARK or not 1 <= head.version <= records.VERSION:
        raise Unsound("it is not a header for this scenario")
    cut = head.cut.strip(b" ")
    options = array("h", data[lifecycle.OPTIONS_AT : code_at])
    if cut and not cut.isdigit():
        raise Unsound("its cut is not a number")
    if any(not each.low <= value <= each.high for each, value in zip(asked, options, strict=True)):
        raise Unsound("it has an option that the scenario does not offer")
    seed, follows = data[seed_at:], lifecycle.spell(data[code_at:hash_at])
    cells = pack.length(pack.start) if seed else pack.public_cells
    if len(first_state) != 2 * cells * carries:
        raise Unsound("it does not go with the log's first state")
    carried = list(array("h", first_state))
    return Header(
        data, head.seed_hash, cut.decode(), list(options), seed, follows, carried, data[hash_at:seed_at]
    )


def events_of(record: Record) -> "list[Event]":
    return [*record.events(), *record.events(secret=True)]


def read_record(pack: Pack, data: bytes) -> Record:
    try:
        if len(data) > game.MAX_RECORD_BYTES or records.kind_of(data) not in _KINDS:
            raise ValueError
        record = records.decode(data)
        events = events_of(record)
        public = [event for event in events if event.audience == codes.PUBLIC]
        secret = [event for event in events if event.audience != codes.PUBLIC]
        if record.encode(pack.public_cells, public, secret) != data:
            raise ValueError
    except (ValueError, IndexError, OverflowError):
        raise Unsound("its record cannot be read") from None
    return record
