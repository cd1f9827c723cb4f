"""Undo and corrections. Each is a record of its own, so the log only ever grows."""

from umpire.engine import codes
from umpire.engine.events import Change
from umpire.engine.pack import Kind, Pack
from umpire.game import records
from umpire.game.game import MAX_RECORD_BYTES, Game, Refused
from umpire.game.records import Record
from umpire.game.snapshot import NO_RECORD


def undo(game: Game) -> None:
    """Take back the top record with all its effects. Done again, it gets the same dice."""
    game.require_room(MAX_RECORD_BYTES)
    if game.top == NO_RECORD:
        raise Refused("There is nothing to undo.")
    target = game.record(game.top)
    record = Record(records.UNDO, game.top)
    record.inputs = [target.kind, target.subject]
    record.use = target.use
    record.changes = [Change(change.cell, change.new, change.old) for change in target.changes]
    if target.had_dice():
        record.flags = records.ROLLED
    game.save(record, target.below)


def correct(game: Game, number: int, unit: int, value: int) -> None:
    """Set a counter or a unit's field by hand. A secret one is logged whether or not it changes."""
    game.require_room(MAX_RECORD_BYTES)
    if game.paused():
        raise Refused("Answer the open question first.")
    field = game.pack.field(number)
    cell = field.cell + (Kind(game.pack, field.per).slot(unit) if field.per >= 0 else unit)
    record = Record(records.CORRECTION, number)
    record.inputs = [unit]
    record.changes = [Change(cell, game.state[cell], value)]
    game.save(record, game.top)


def note(game: Game, kind: int, subject: int = 0) -> None:
    """Log what changes nothing: that the secrets were sent, or that a side's code was given wrongly."""
    game.require_room(0)
    game.save(Record(kind, subject), game.top)


def audience_of(audience: int, kind: "Kind | None", unit: int) -> int:
    """Who may see one unit's value of a field that has this audience."""
    if audience != codes.OWNER:
        return audience
    return kind.sides[unit] if kind and kind.sides[unit] >= 0 else codes.UMPIRE


def owner_of(pack: Pack, record: Record) -> int:
    """The audience whose secret form or secret correction this record is, or else PUBLIC."""
    if record.kind != records.CORRECTION:
        if not record.flags & records.PRIVATE:
            return codes.PUBLIC
        action = pack.action(record.subject)
        for variable, unit in zip(action.variables(), record.inputs):
            if variable.audience == codes.OWNER:
                return Kind(pack, variable.kind).sides[unit]
        return action.audience
    field = pack.field(record.subject)
    [unit] = record.inputs
    return audience_of(field.audience, Kind(pack, field.per) if field.per >= 0 else None, unit)


def sealed_by(pack: Pack, cell: int) -> str:
    """The title of a side's secret form that sets the field with this first cell, if there is one."""
    for number in range(codes.FIRST_ACTION, len(pack.actions)):
        if pack.action_item(number).audience not in (codes.PUBLIC, codes.UMPIRE):
            action = pack.action(number)
            for _, stored, _ in action.operands(codes.STORE):
                if stored == cell:
                    return action.title
    return ""
