"""What each request does to the store. server.py adds the session around them."""

import struct

from micropython import const

from umpire.link import frames
from umpire.link.download import Download, has_ended
from umpire.link.frames import Refusal
from umpire.store.change import Change
from umpire.store.volume import SIZE_AND_CRC, join

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from umpire.store.log import Log
    from umpire.store.store import Store
    from umpire.store.volume import StoredPack

_BEGIN = const("<HI4s")  # The pack's size, CRC and ending. Its name follows.
_OPEN = const("BB")  # Whether the previous game is meant, and whether its secrets are
_SEND_IT = const(b"\1")
_HAVE_IT = const(b"\0")


class Requests:
    def __init__(self, store: "Store", verify: "Callable[[StoredPack], str]") -> None:
        self.store = store
        self.verify = verify
        self.change: "Change | None" = None
        self.download: "Download | None" = None
        self.asked: "Log | None" = None
        self.allowed: "bool | None" = None
        self.asking = False  # Whether someone at the device must agree to send the secrets
        self.library_changed = False
        self.refuse_writes = ""  # The reason, while nothing may be saved

    def answer(self, allowed: bool) -> None:
        if self.asking:
            self.asking, self.allowed = False, allowed

    def handle(self, kind: int, payload: bytes) -> "bytes | None":
        """Return the reply's payload, or None if the host must wait and ask again."""
        if kind == frames.LIST:
            return self.listing()
        if kind == frames.BEGIN:
            return self.begin(payload)
        if kind == frames.OPEN:
            previous, secrets = struct.unpack_from(_OPEN, payload)
            return self.open(self.store.previous if previous else self.store.current, secrets > 0)
        if kind == frames.PACK:
            return self._downloading().pack(*struct.unpack("<H", payload))
        if kind == frames.RECORDS:
            return self._downloading().records()
        if kind == frames.DATA:
            self._changing().write(payload)
        elif kind == frames.FINISH:
            self._changing().finish(self.check)
        elif kind == frames.REMOVE:
            self._changing().remove(payload.decode())
        elif kind == frames.COMMIT:
            if self._changing().commit():
                self.library_changed = True
            self.change = None
        else:
            raise Refusal(frames.OTHER, "Unknown request")
        return b""

    def drop_work(self) -> None:
        if self.change:
            self.change.abandon()
        self.change = self.download = self.asked = self.allowed = None
        self.asking = False

    def listing(self) -> bytes:
        rows = [
            join(
                [entry.name.encode(), entry.title.encode(), struct.pack(SIZE_AND_CRC, entry.size, entry.crc)]
            )
            for entry in self.store.library
        ]
        return join(rows)

    def _changing(self) -> Change:
        if self.refuse_writes:
            raise Refusal(frames.NO_WRITES, self.refuse_writes)
        self.change = self.change or Change(self.store)
        return self.change

    def begin(self, payload: bytes) -> bytes:
        change = self._changing()
        size, crc, ending = struct.unpack_from(_BEGIN, payload)
        name = payload[struct.calcsize(_BEGIN) :]
        if change.has(name, size, crc, ending):
            return _HAVE_IT
        change.begin(name, size, crc)
        return _SEND_IT

    def check(self, pack: "StoredPack") -> str:
        try:
            return self.verify(pack)
        except MemoryError:
            raise
        except Exception as error:
            raise Refusal(frames.BAD_PACK, str(error))

    def _downloading(self) -> Download:
        if not self.download or self.download.log not in (self.store.current, self.store.previous):
            raise Refusal(frames.OTHER, "The game has changed")
        return self.download

    def open(self, log: "Log | None", secrets: bool) -> "bytes | None":
        allowed = self.allowed if log is self.asked else None
        self.drop_work()
        if not log:
            raise Refusal(frames.NO_GAME, "No such game")
        ended = has_ended(log)
        if secrets and not ended:
            if allowed is None:
                self.asking, self.asked = True, log
                return None
            if not allowed:
                raise Refusal(frames.DENIED, "Refused on the device")
        self.download = Download(self.store.volume, log, ended or secrets)
        return self.download.summary()
