"""A panel on I2C, with either of two controllers.

Its set-up is sent from here. A displayio driver would wait 10 ms after each command, and then light the
panel over its old memory.
"""

import os

import board
import busio
import displayio
from micropython import const

from umpire_hw.panels import NoPanel
from umpire_hw.panels.oled import Oled

_ADDRESSES = const((0x3C, 0x3D))
_FREQUENCY_HZ = const(400000)
_SH1106_STATUS = const(8)  # In the low four bits. An SSD1306 gives 3, 6 or 7.

# Each transfer begins with a control byte, which says what follows: 00 for commands to the end, 80 for
# one command and then another control byte, 40 for pixels to the end.
_COMMANDS_FOLLOW = const(b"\x00")
_PIXELS_HEADER = const(b"\x80?\x80?\x80?\x40")
_PAGE_AT = const(1)
_LOW_COLUMN_AT = const(3)
_HIGH_COLUMN_AT = const(5)
_PIXELS_AT = const(7)
_MOST_PIXELS = const(128)


class I2cOled(Oled):
    def __init__(self, scl: str | None, sda: str | None) -> None:
        displayio.release_displays()  # An earlier program's display outlives it, and keeps the pins.
        try:
            self.bus = busio.I2C(getattr(board, str(scl)), getattr(board, str(sda)), frequency=_FREQUENCY_HZ)
        except RuntimeError:  # The bus's pull-ups are on the panel.
            raise NoPanel
        self.bus.try_lock()  # For good: nothing else is on this bus.
        self.address = self.scan()
        if self._is_sh1106():
            from umpire_hw.panels import sh1106 as controller
        else:
            from umpire_hw.panels import ssd1306 as controller  # type: ignore[no-redef]
        super().__init__(controller.FIRST_COLUMN)
        self.controller = controller
        self.packet = bytearray(_PIXELS_HEADER + bytes(_MOST_PIXELS))

    def scan(self) -> int:
        for address in _ADDRESSES:
            try:
                self.bus.writeto(address, b"")
                return address
            except OSError:
                pass
        raise NoPanel

    def _is_sh1106(self) -> bool:
        setting = str(os.getenv("UMPIRE_PANEL")).lower()
        if setting in ("sh1106", "ssd1306"):
            return setting == "sh1106"
        status = bytearray(1)
        try:
            # If pixels were the last thing sent before a reset, an SH1106 would answer with its memory.
            self.bus.writeto(self.address, _COMMANDS_FOLLOW)
            self.bus.readfrom_into(self.address, status)
        except OSError:  # Some panels cannot be read.
            return False
        return status[0] & 0x0F == _SH1106_STATUS

    def start(self) -> None:
        super().start()
        self.command(self.controller.SET_UP)

    def show_console(self) -> None:
        from i2cdisplaybus import I2CDisplayBus

        self.start()
        self.wipe()
        self.bus.unlock()
        self.controller.start_driver(I2CDisplayBus(self.bus, device_address=self.address))

    def _send_commands(self, commands: bytes) -> None:
        self.bus.writeto(self.address, _COMMANDS_FOLLOW + commands)

    def _send_pixels(self, page: int, low: int, high: int, pixels: memoryview) -> None:
        packet = self.packet
        end = _PIXELS_AT + len(pixels)
        packet[_PAGE_AT] = page
        packet[_LOW_COLUMN_AT] = low
        packet[_HIGH_COLUMN_AT] = high
        packet[_PIXELS_AT:end] = pixels
        self.bus.writeto(self.address, packet, end=end)
