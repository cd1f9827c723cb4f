"""What the 128x64 OLED panels share. Frames bypass displayio, which is three times slower."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_WIDTH = const(128)
_FRAME_BYTES = const(1024)  # A page is a strip 8 pixels high, with a byte for each column.
_RUN = const(16)  # Comparing this many columns costs far less than sending them.
_TRIES = const(2)  # A glitch on the wire must not leave a secret showing.

_SET_LOW_COLUMN = const(0x00)
_SET_HIGH_COLUMN = const(0x10)
_SET_CONTRAST = const(0x81)
_SET_PAGE = const(0xB0)
_DISPLAY_OFF = const(b"\xae")
_DISPLAY_ON = const(b"\xaf")
_NO_OPERATION = const(b"\xe3")
_CONTRASTS = const((8, 64, 160, 255))


class Oled:
    """A kind of panel adds its bus: `_send_commands`, `_send_pixels` and `show_console`.

    The panel's memory outlives a reset and may hold a secret, so it is not lit until a whole frame is in it.
    """

    controller: "Any" = None  # The module that sets it up, if it has one

    def __init__(self, colstart: int) -> None:
        self.colstart = colstart
        self.shown = memoryview(bytearray(_FRAME_BYTES))
        self.known = False  # Whether the panel's memory holds `shown`.
        self.awake = True

    def start(self) -> None:
        """Go dark until the first frame."""
        self.command(_DISPLAY_OFF)

    def show_console(self) -> None:
        """In place of `start`: leave the panel to CircuitPython, which draws what is printed."""
        raise NotImplementedError

    def show(self, frame: bytearray) -> None:
        for _ in range(_TRIES):
            try:
                self.update(memoryview(frame))
                if self.awake and not self.known:
                    self._send_commands(_DISPLAY_ON)
                self.known = True
                return
            except OSError:
                self.known = False

    def sleep(self) -> None:
        self.awake = False
        self.command(_DISPLAY_OFF)

    def wake(self) -> None:
        self.awake = True
        if self.known:
            self.command(_DISPLAY_ON)

    def dim(self, level: int) -> None:
        self.command(bytes((_SET_CONTRAST, _CONTRASTS[level - 1])))

    def wipe(self) -> None:
        """Go dark, and leave nothing in the panel's memory."""
        self.sleep()
        self.show(bytearray(_FRAME_BYTES))

    def command(self, commands: bytes) -> None:
        for _ in range(_TRIES):
            try:
                # A transfer that broke off may have left a command waiting for its argument.
                self._send_commands(_NO_OPERATION + commands)
                return
            except OSError:  # A loose wire must not stop the game.
                self.known = False

    def update(self, new: memoryview) -> None:
        old = self.shown
        for start in range(0, _FRAME_BYTES, _WIDTH):
            end = start + _WIDTH
            if self.known:
                if new[start:end] == old[start:end]:
                    continue
                while new[start : start + _RUN] == old[start : start + _RUN]:
                    start += _RUN
                while new[end - _RUN : end] == old[end - _RUN : end]:
                    end -= _RUN
            pixels = new[start:end]
            column = self.colstart + start % _WIDTH
            self._send_pixels(
                _SET_PAGE | start // _WIDTH,
                _SET_LOW_COLUMN | column % 16,
                _SET_HIGH_COLUMN | column // 16,
                pixels,
            )
            old[start:end] = pixels

    def _send_commands(self, commands: bytes) -> None:
        raise NotImplementedError

    def _send_pixels(self, page: int, low: int, high: int, pixels: memoryview) -> None:
        """Send the three commands that choose a place, and then the pixels that start there."""
        raise NotImplementedError
