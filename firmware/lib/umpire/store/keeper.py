"""Whatever writes to the store file: seals, new games, settings and the library.

Each ends in a new root, which is the one step that changes what the next start finds.
"""

import struct
from binascii import crc32

from micropython import const

from umpire.store.log import MARK, Log
from umpire.store.store import NVM_BYTES
from umpire.store.volume import (
    FAILED,
    LOG_NUMBERS,
    MAGIC,
    ROOT,
    ROOT_HEAD,
    SIZE_AND_CRC,
    SLOT,
    VERSION,
    Entry,
    StoreError,
    StoreFull,
    join,
    slots_of,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire.store.store import Store

    Parts = list["bytes | Snapshot"]

PIECE = 4096  # Written at once, since every read in between costs another erase.
_SECTOR = const(512)
_CRC_COVERS_FROM = const(8)
_MOST_SETTINGS_BYTES = const(16)
_MOST_HEADER_BYTES = const(256)
_MOST_SNAPSHOT_BYTES = const(3072)


class Snapshot:
    """A log's snapshot as a part of the next root: new `data`, or else a copy from the root before."""

    def __init__(self, log: Log, data: "bytes | None") -> None:
        self.log = log
        self.data = data
        self.place = log.place

    def __len__(self) -> int:
        _, size, _ = self.place
        return size if self.data is None else len(self.data)

    def write(self, into: memoryview, offset: int) -> None:
        if self.data is None:
            self.log.copy(into)
        else:
            into[:] = self.data
        self.place = offset, len(into), crc32(into)


class Keeper:
    def __init__(self, store: "Store") -> None:
        self.store = store
        self.volume = store.volume
        # One buffer serves for everything that is written. A second would often lie on the heap beside it.
        self.piece = memoryview(bytearray(PIECE))

    def seal(self, snapshot: bytes) -> None:
        """Move the tail into the file, with a snapshot that covers every record so far."""
        if not self.store.current:
            raise StoreError("No game is running")
        check(snapshot, _MOST_SNAPSHOT_BYTES)
        self.save(snapshot, None)

    def start_game(self, name: str, header: bytes, snapshot: bytes, state: bytes = b"") -> None:
        """A game that carries a campaign on has its first `state` kept beside its pack."""
        check(header, _MOST_HEADER_BYTES)
        check(snapshot, _MOST_SNAPSHOT_BYTES)
        nvm = self.store.nvm
        entry = self.store.entry(name)
        log = Log(self.volume, nvm, self.extend(entry, state) if state else entry, header)
        # Whatever nvm holds now was not made with a salt that depends on it.
        salt = self.volume.sequence
        for at in range(0, NVM_BYTES, _SECTOR):
            salt = crc32(nvm[at : at + _SECTOR], salt)
        log.salt = crc32(header, salt)
        self.save(snapshot, log)

    def drop_previous(self) -> None:
        store = self.store
        if store.previous:
            self.write_root(store.settings, store.library, store.current, None)
            store.previous = None
            store.reclaim()

    def save_settings(self, data: bytes) -> None:
        check(data, _MOST_SETTINGS_BYTES)
        if data != self.store.settings:
            self.commit(bytes(data), self.store.library)

    def commit(self, settings: bytes, library: "list[Entry]") -> None:
        """Switch to new settings and a new library, and leave the games as they are."""
        store = self.store
        self.write_root(settings, library, store.current, store.previous)
        store.settings, store.listing = settings, join([_entry(entry) for entry in library])
        store.reclaim()

    def take(self) -> bytes:
        """A free slot."""
        volume = self.volume
        volume.last_taken, volume.free = volume.free[0], volume.free[1:]
        return bytes((volume.last_taken,))

    def extend(self, entry: Entry, data: bytes) -> Entry:
        """The same pack with a slot after it, which holds the data."""
        slot = self.take()
        self.piece[: len(data)] = data
        self.write(slot, 0, len(data))
        return Entry(
            entry.name, entry.title, entry.slots[: slots_of(entry.size)] + slot, entry.size, entry.crc
        )

    def write(self, slots: bytes, at: int, count: int) -> None:
        """Write the first `count` bytes of the piece, into a slot that no root refers to yet."""
        self.put(self.volume.offset(slots, at), self.piece, count)

    def write_root(
        self,
        settings: bytes,
        library: "list[Entry]",
        current: "Log | None",
        previous: "Log | None",
        snapshot: "bytes | None" = None,
    ) -> None:
        """`snapshot` is the current log's, if it has a new one."""
        volume = self.volume
        sequence = volume.sequence + 1
        offset = volume.root_offset(sequence % 2)
        fields: "list[Parts]" = [[settings], _log(current, snapshot), _log(previous, None)]
        fields += [[_entry(entry)] for entry in library + self.store.kept]
        at = struct.calcsize(ROOT_HEAD)
        parts = [part for field in fields for part in counted(field)]
        size = at + sum([len(part) for part in parts])
        if size > ROOT:
            raise StoreFull("Store is full")
        if size > len(self.piece):
            del self.piece  # The heap need not hold both.
            self.piece = memoryview(bytearray(size + -size % _SECTOR))
        root = self.piece
        for part in parts:
            if isinstance(part, Snapshot):
                part.write(root[at : at + len(part)], offset + at)
            else:
                root[at : at + len(part)] = part
            at += len(part)
        root[size : size + -size % _SECTOR] = bytes(-size % _SECTOR)
        struct.pack_into(ROOT_HEAD, root, 0, MAGIC, 0, size, VERSION, sequence, volume.last_taken)
        struct.pack_into("<I", root, len(MAGIC), crc32(root[_CRC_COVERS_FROM:size]))
        self.put(offset, root, size)
        volume.sequence = sequence
        for part in parts:
            if isinstance(part, Snapshot):
                part.log.place = part.place

    def save(self, snapshot: bytes, new: "Log | None") -> None:
        """Seal the current log and, if there is a `new` one, make the sealed one the previous.

        The snapshot is that of the log which is current afterwards.
        """
        store, log = self.store, self.store.current
        store.touched = False  # Failing flash must not be retried on every idle pass.
        try:
            sealed = self.sealed(log, log.covered if new else log.count) if log else None
            current, previous = (new, sealed) if new else (sealed, store.previous)
            self.write_root(store.settings, store.library, current, previous, snapshot)
            if log and sealed:  # The game and a download go on with the log that they have.
                log.place, log.covered = sealed.place, sealed.covered
                log.slots, log.marks = sealed.slots, sealed.marks
                log.sealed_count, log.sealed = log.count, log.size
            if new:
                store.current, store.previous = new, log
        finally:
            store.reclaim()
        store.junk = True
        if not store.is_blank_from(0):
            for at in range(0, NVM_BYTES, _SECTOR):
                self.piece[at : at + _SECTOR] = b"\xff" * _SECTOR
            store.nvm[0:NVM_BYTES] = self.piece[:NVM_BYTES]
        store.junk = not store.is_blank_from(0)

    def sealed(self, log: Log, covered: int) -> Log:
        """Return the log as the next root will describe it."""
        sealed = Log(log.volume, log.nvm, log.entry, log.header)
        sealed.place, sealed.covered = log.place, covered
        sealed.salt, sealed.sealed_count, sealed.sealed = log.salt, log.count, log.size
        sealed.slots = self.copy(log) if log.size > log.sealed else log.slots
        sealed.marks = log.marks
        if len(sealed.slots) > len(log.slots):
            sealed.marks += struct.pack(MARK, log.count, log.size)
        return sealed

    def copy(self, log: Log) -> bytes:
        """Copy the last, partly filled slot and the tail to free slots. Return all the log's slots."""
        slots = log.slots[: log.sealed // SLOT]
        for start in range(len(slots) * SLOT, log.size, PIECE):
            at, end = start, min(start + PIECE, log.size)
            while at < end:
                count = min(_SECTOR, end - at, (log.sealed if at < log.sealed else end) - at)
                self.piece[at - start : at - start + count] = log.part(at, count)
                at += count
            if start % SLOT == 0:
                slots += self.take()
            self.write(slots, start, end - start)
        log.window = bytearray()
        return slots

    def put(self, offset: int, data: memoryview, count: int) -> None:
        """Write whole sectors, and read them back."""
        medium = self.volume.medium
        data = data[: count + -count % _SECTOR]
        medium.write(offset, data)
        medium.sync()
        sector = bytearray(_SECTOR)
        for at in range(0, len(data), _SECTOR):
            medium.read(offset + at, sector)
            if sector != data[at : at + _SECTOR]:
                raise StoreError(FAILED)


def _entry(entry: "Entry") -> bytes:
    numbers = struct.pack(SIZE_AND_CRC, entry.size, entry.crc)
    return join([entry.name.encode(), entry.title.encode(), entry.slots, numbers])


def _log(log: "Log | None", snapshot: "bytes | None") -> "Parts":
    """Its stored form, in parts. Joining them would copy the snapshot."""
    if not log:
        return []
    numbers = struct.pack(LOG_NUMBERS, log.salt, log.covered, log.sealed_count, log.sealed)
    fields: "Parts" = [_entry(log.entry), log.header, Snapshot(log, snapshot), log.slots, log.marks, numbers]
    return [part for field in fields for part in counted([field])]


def counted(parts: "Parts") -> "Parts":
    """A field of a list: its length, and then its bytes."""
    head: "Parts" = [struct.pack("<H", sum([len(part) for part in parts]))]
    return head + parts


def check(data: bytes, most: int) -> None:
    if len(data) > most:
        raise StoreError("Too big to save")
