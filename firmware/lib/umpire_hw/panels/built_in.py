"""An SH1106 on SPI that CircuitPython starts by itself, as on the MacroPad."""

import board
from micropython import const

from umpire_hw.panels.oled import Oled

_FIRST_COLUMN = const(2)  # It has 132 columns, with the glass in the middle.


class BuiltInOled(Oled):
    def __init__(self) -> None:
        super().__init__(_FIRST_COLUMN)
        self.display = board.DISPLAY  # type: ignore[attr-defined]  # Only such a board has it.
        self.bus = self.display.bus

    def start(self) -> None:
        self.display.auto_refresh = False
        self.display.root_group = None  # The console, where a traceback might show a secret.
        super().start()

    def show_console(self) -> None:
        """It is there already."""

    def _send_commands(self, commands: bytes) -> None:
        for command in commands:
            self.bus.send(command, b"")

    def _send_pixels(self, page: int, low: int, high: int, pixels: memoryview) -> None:
        self.bus.send(page, b"")
        self.bus.send(low, b"")
        self.bus.send(high, pixels)
