"""Changing the library. Only the link and the host import this."""

from binascii import crc32

from micropython import const

from umpire.engine.codes import MAX_PACK_BYTES
from umpire.engine.pack import checksum
from umpire.store.keeper import PIECE, Keeper
from umpire.store.store import Store
from umpire.store.volume import SLOT, Entry, StoredPack, StoreError, StoreFull, Volume, open_pack, slots_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from umpire.ports import Medium, Nvm

MAX_PACKS = 32
MAX_NAME = 32
_MAX_TITLE = const(42)
_FEWEST_SLOTS = const(4)
_GAME_RESERVE = const(16000)  # A sync never takes the room that a game needs to go on and to end.


def is_name(name: bytes) -> bool:
    return 0 < len(name) <= MAX_NAME and min(name) >= ord(" ") and max(name) <= ord("~")


def format_medium(nvm: "Nvm", medium: "Medium") -> None:
    """Make an empty store of a blank file."""
    volume = Volume(medium)
    if volume.count < _FEWEST_SLOTS:
        raise StoreError("File is too small")
    Keeper(Store(nvm, volume)).commit(b"", [])


class Change:
    """Packs go to free slots, and nothing shows until `commit`. A store has one Change at a time."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.abandon()

    def abandon(self) -> None:
        self.library = list(self.store.library)
        self.incoming: "Entry | None" = None
        self.received = 0
        self.keeper: "Keeper | None" = None  # While a pack comes in
        self.store.volume.held = b""
        self.store.reclaim()

    def remove(self, name: str) -> None:
        kept = self._others(name)
        if len(kept) == len(self.library):
            raise StoreError("No such scenario")
        self.library = kept

    def has(self, name: bytes, size: int, crc: int, ending: bytes) -> bool:
        """Whether this very pack is stored and still reads back, so that a sync mends a damaged one."""
        for entry in self.library:
            if (entry.name.encode(), entry.size, entry.crc) == (name, size, crc):
                pack = StoredPack(self.store.volume, entry)
                # Files that end in their own CRC all have the same CRC, so the ending is compared too.
                return checksum(pack) == crc and pack[max(0, size - len(ending)) :] == ending[:size]
        return False

    def begin(self, name: bytes, size: int, crc: int) -> None:
        if not is_name(name) or not 0 < size <= MAX_PACK_BYTES or self.incoming:
            raise StoreError("Bad name or size")
        if len(self._others(name.decode())) >= MAX_PACKS:
            raise StoreFull("Library is full")
        count = slots_of(size)
        if self.store.room() < count * SLOT + _GAME_RESERVE:
            raise StoreFull("Store is full")
        self.keeper = keeper = Keeper(self.store)
        slots = b"".join([keeper.take() for _ in range(count)])
        self.store.volume.held += slots
        self.incoming = Entry(name.decode(), "", slots, size, crc)
        self.received = 0

    def write(self, data: bytes) -> None:
        incoming, keeper = self.incoming, self.keeper
        if not (incoming and keeper) or self.received + len(data) > incoming.size:
            raise StoreError("Scenario is too long")
        while data:
            at = self.received % PIECE
            count = min(len(data), PIECE - at)
            keeper.piece[at : at + count] = data[:count]
            if at + count == PIECE or self.received + count == incoming.size:
                keeper.write(incoming.slots, self.received - at, at + count)
            self.received += count
            data = data[count:]

    def finish(self, verify: "Callable[[StoredPack], str]") -> None:
        """Read the pack back, and let `verify` refuse it or give its title."""
        incoming = self.incoming
        if not incoming or self.received != incoming.size:
            raise StoreError("Scenario is cut short")
        self.keeper = None  # The verifier needs the heap.
        title = verify(open_pack(self.store.volume, incoming))[:_MAX_TITLE]
        while len(title.encode()) > _MAX_TITLE:
            title = title[:-1]
        entry = Entry(incoming.name, title, incoming.slots, incoming.size, incoming.crc)
        self.library = self._others(entry.name) + [entry]
        self.incoming = None

    def add(self, name: str, title: str, data: bytes) -> None:
        """Add a pack that is already known to be sound."""
        self.begin(name.encode(), len(data), crc32(data))
        self.write(data)
        self.finish(lambda _: title)

    def commit(self) -> bool:
        """Return whether the library changed."""
        if self.incoming:
            raise StoreError("Scenario is cut short")
        changed = self.library != self.store.library
        if changed:
            self.library.sort(key=lambda entry: entry.name)
            Keeper(self.store).commit(self.store.settings, self.library)
        self.abandon()
        return changed

    def _others(self, name: str) -> "list[Entry]":
        return [entry for entry in self.library if entry.name != name]
