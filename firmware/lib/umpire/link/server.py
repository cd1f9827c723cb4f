"""Answers a host's requests, one at a time, and never waits for it."""

from micropython import const

from umpire import VERSION, elapsed_ms
from umpire.link import frames
from umpire.link.frames import Refusal
from umpire.link.requests import Requests
from umpire.store.volume import StoreError, StoreFull, join

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from umpire.ports import Serial
    from umpire.store.store import Store
    from umpire.store.volume import StoredPack

LAPSE_MS = 10000
_OLDEST_PACK = const(1)  # The first release's umpire syncs only if HELLO names this version.
_NO_SESSION = const(-1)
_LONGEST_REASON = const(200)


class Server(Requests):
    def __init__(
        self,
        store: "Store",
        serial: "Serial",
        feed: "Callable[[], None]",
        verify: "Callable[[StoredPack], str]",
        board_id: str = "",
    ) -> None:
        super().__init__(store, verify)
        self.serial = serial
        self.feed = feed
        self.board_id = board_id
        self.reader = frames.Reader(frames.CHUNK)
        self.heard_ms: "int | None" = None
        self.number = _NO_SESSION  # Of the session's last request
        self.reply = self.pending = b""

    def step(self, now_ms: int, data: bytes) -> None:
        if self.heard_ms is None:
            self.heard_ms = now_ms
        for kind, number, payload in self.reader.read(data) if data else ():
            if kind < frames.OK:  # Anything else is an echo of a reply.
                self.pending = self._reply_to(kind, number, payload)  # The queue holds one reply.
                self.heard_ms = None  # The next step's time leaves out our own slow work.
        lapsed = self.heard_ms is not None and elapsed_ms(now_ms, self.heard_ms) > LAPSE_MS
        if lapsed and self.number != _NO_SESSION:
            self.close()
        if self.pending:
            self.pending = self.pending[self.serial.write(self.pending) :]

    @property
    def idle(self) -> bool:
        """Whether no session is open and nothing waits to be sent."""
        return self.number == _NO_SESSION and not self.pending

    def _reply_to(self, kind: int, number: int, payload: bytes) -> bytes:
        if kind != frames.HELLO:
            if number == self.number:
                return self.reply  # A repeated request gets the same again, so it acts once.
            if self.number == _NO_SESSION or number != self.number + 1:
                return frames.encode(frames.REFUSED, number, bytes((frames.NO_SESSION,)))
        self.feed()
        try:
            reply = self.request(kind, payload)
            self.reply = frames.encode(frames.WAIT if reply is None else frames.OK, number, reply or b"")
        except Exception as error:  # No request may stop the game.
            self.drop_work()
            self.reply = frames.encode(frames.REFUSED, number, refusal(error))
        foreign = kind == frames.HELLO and payload[:1] != bytes((frames.PROTOCOL,))
        self.number = _NO_SESSION if foreign or kind == frames.BYE else number
        return self.reply

    def request(self, kind: int, payload: bytes) -> "bytes | None":
        if kind not in (frames.HELLO, frames.BYE):
            return self.handle(kind, payload)
        self.close()
        if kind == frames.BYE:
            return b""
        return bytes((frames.PROTOCOL, _OLDEST_PACK)) + join(
            [VERSION.encode(), self.board_id.encode(), bytes((frames.PACK_VERSION,))]
        )

    def close(self) -> None:
        self.drop_work()
        self.number = _NO_SESSION
        self.reply = self.pending = b""


def refusal(error: Exception) -> bytes:
    """Only sentences of our own go out: another exception's text might quote a secret."""
    code, text = frames.OTHER, "Bad request"
    if isinstance(error, Refusal):
        code, text = error.args
    elif isinstance(error, StoreError):
        code, text = frames.FULL if isinstance(error, StoreFull) else frames.OTHER, str(error)
    elif isinstance(error, MemoryError):
        text = "Not enough memory"
    elif isinstance(error, OSError):
        text = "Flash is not readable"
    return bytes((code,)) + text[:_LONGEST_REASON].encode()
