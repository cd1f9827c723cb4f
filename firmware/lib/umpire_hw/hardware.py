"""A real board as the core's `Hardware`, with its battery gauge and its USB data port."""

import os

import analogio
import board
import microcontroller
import storage
import supervisor
import usb_cdc
from micropython import const
from watchdog import WatchDogMode

from umpire_hw import STORE_PATH
from umpire_hw.flash import StoreFile
from umpire_hw.keys import Keys
from umpire_hw.pixels import Pixels

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from umpire import ports
    from umpire_hw.boards.pin_file import Pins
    from umpire_hw.panels.oled import Oled

_WATCHDOG_SECONDS = const(8)  # The most that the chip allows.
_REFERENCE_MV = const(3300)
_FULL_SCALE = const(65536)
_SAMPLES = const(8)  # One alone is noisy.


class Battery:
    def __init__(self, pins: "Pins") -> None:
        self.level = analogio.AnalogIn(getattr(board, pins.BATTERY)) if pins.BATTERY else None
        self.scale = _REFERENCE_MV * pins.BATTERY_DIVIDER
        self.bounds = pins.BATTERY_READS_MV

    def millivolts(self) -> int | None:
        if not self.level or supervisor.runtime.usb_connected:
            return None
        total = 0
        for _ in range(_SAMPLES):
            total += self.level.value
        reading_mv = total // _SAMPLES * self.scale // _FULL_SCALE
        least_mv, most_mv = self.bounds
        return reading_mv if least_mv <= reading_mv <= most_mv else None


class DataPort:
    def __init__(self, port: usb_cdc.Serial) -> None:
        port.timeout = 0  # Both wait for ever by default.
        port.write_timeout = 0
        self.port = port

    def read(self) -> bytes:
        waiting = self.port.in_waiting
        return self.port.read(waiting) if waiting else b""

    def write(self, data: bytes | bytearray | memoryview) -> int:
        return self.port.write(data) or 0


class Hardware:
    """Made in two steps, so that keys and lights can still report a failure of the second."""

    panel: "ports.Panel"
    serial: "ports.Serial | None" = None
    medium: "ports.Medium | None" = None
    nvm: "ports.Nvm"

    def __init__(self) -> None:
        from umpire_hw import boards  # As a global, it would keep the pin file on the heap.

        self.board_id = board.board_id
        self.pins = boards.load(self.board_id)
        self.battery_full_mv = self.pins.BATTERY_FULL_MV
        self.battery_low_mv = self.pins.BATTERY_LOW_MV
        self.battery_empty_mv = self.pins.BATTERY_EMPTY_MV
        self.keypad = Keys(self.pins.KEYS)
        self.keys: ports.Keys = self.keypad
        self.pixels: ports.Pixels = Pixels(self.pins)
        # Read-only means that the PC has the drive, also when boot.py has not run yet.
        self.maintenance = storage.getmount("/").readonly
        self.crashed = microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
        self.enabled = False
        self.display: "Oled | None" = None

    def oled(self) -> "Oled":
        """The panel, started at the first call. Raises NoPanel."""
        if not self.display:
            self.display = self.pins.open_panel()
            self.display.start()
        return self.display

    def start(self) -> None:
        self.panel = self.oled()
        self.battery = Battery(self.pins)
        self.nvm = microcontroller.nvm  # type: ignore[assignment]  # These boards all have one.
        if usb_cdc.data:
            self.serial = DataPort(usb_cdc.data)
        if not self.maintenance:
            self.medium = StoreFile(STORE_PATH)

    def entropy(self, count: int) -> bytes:
        return os.urandom(count)

    def battery_mv(self) -> int | None:
        return self.battery.millivolts()

    def feed(self) -> None:
        dog = microcontroller.watchdog
        if not dog or self.maintenance:  # It would reset someone who is at the REPL.
            return
        if self.enabled:
            dog.feed()
        elif self.keypad.used or not self.crashed:  # A hang at every start must not become a loop.
            dog.timeout = _WATCHDOG_SECONDS
            dog.mode = WatchDogMode.RESET
            self.enabled = True
