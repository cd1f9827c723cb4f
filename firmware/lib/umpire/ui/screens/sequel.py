"""Beginning a game that carries on from a campaign's last."""

from array import array

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.engine.pack import Pack
from umpire.game import snapshot
from umpire.game.carrying import Position, carry
from umpire.game.game import Refused
from umpire.game.lifecycle import first_state, make_header
from umpire.game.records import CODE_BYTES
from umpire.store import campaigns
from umpire.store.volume import SLOT, StoreError, open_pack
from umpire.ui import routes
from umpire.ui.screen import to
from umpire.ui.screens.listing import confirm
from umpire.ui.screens.notice import Notice
from umpire.ui.screens.opening import Opening, Plan

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from umpire.store.store import Store
    from umpire.store.volume import Entry
    from umpire.ui.context import Context
    from umpire.ui.screen import Move, Screen


class Sequel(Plan):
    """Going through it gives what would not be carried. Neither state stays on the heap between uses."""

    def __init__(self, context: "Context", store: "Store", name: str, last: "Entry") -> None:
        super().__init__(context, store, name)
        self.last = last
        self.code, options, old = self.read()
        del old.state
        for variable, value in zip(old.pack.action(codes.SETUP).variables(), options):
            for line in self.options:
                if line.label == variable.label:
                    for other in range(line.variable.low, line.variable.high + 1):
                        if line.variable.show(other) == variable.show(value):
                            line.value = other
                            break

    def read(self) -> "tuple[bytes, Sequence[int], Position]":
        """The last game's closing code, its options, and how it ended."""
        try:
            pack = Pack(open_pack(self.store.volume, self.last))
            at = CODE_BYTES + 2 * pack.action(codes.SETUP).input_count()
            data = campaigns.read(self.store, self.last, at + 2 * pack.length(pack.start))
        except StoreError:
            raise Refused("The saved campaign is damaged. Start afresh.")
        return (
            bytes(data[:CODE_BYTES]),
            array("h", data[CODE_BYTES:at]),
            Position(pack, array("h", data[at:])),
        )

    def __iter__(self) -> "Iterator[str]":
        return self.carry(first_state(self.pack, self.chosen()))

    def carry(self, state: "array[int]") -> "Iterator[str]":
        routes.drop_engine()
        self.context.drop_caches()
        self.pack.drop_cache()
        _, _, old = self.read()
        yield from carry(old, Position(self.pack, state), self.context.hardware.feed)
        self.pack.drop_cache()
        old.pack.drop_cache()  # A stale pointer may keep it.
        del old.state

    def opening(self) -> "Screen":
        losses = Losses(self)
        return losses if losses.lines else Opening(self)

    def first(self, cut: str, side_codes: "Sequence[int]") -> "tuple[bytes, bytes, bytes]":
        store = self.store
        if store.room() < SLOT and store.previous:
            routes.keeper(store).drop_previous()  # The new game would have dropped it.
        if store.room() < SLOT:
            raise Refused("The store is full, and the campaign is safe. Run umpire remove on a PC.")
        state = self.set_up()
        for _ in self.carry(state):
            pass
        data = bytes(state)
        header = make_header(self.seed, cut, self.chosen(), self.code, data)
        return header, snapshot.first(state, self.pack, side_codes), data


class Losses(Notice):
    allows_undo = False

    def __init__(self, plan: Sequel) -> None:
        super().__init__(plan.context, "Not carried", plan)
        self.plan = plan

    def is_stale(self) -> bool:
        return self.plan.is_stale()

    def press(self, key: int) -> "Move":
        if key != keys.GO or self.page < self.last:
            return super().press(key)
        text = "What was named is lost when this game ends. All else is carried."
        return to(confirm(self.context, "Go on without?", text, "Yes, go on", lambda: to(Opening(self.plan))))
