"""An emulated Pico with keys, a panel, lights and a USB cable. Time passes only while it is run."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple, Self

from tools.emulator.image import DRIVE_OFFSET, NVM_OFFSET, EmulatorError, FlashImage, boot_rom, read_uf2
from tools.emulator.node import Node
from umpire import keys
from umpire_host.sim.panel import Panel
from umpire_host.sim.readback import read_text
from umpire_hw.boards import raspberry_pi_pico as pico

TAP_MS = 25
_REST_MS = 210  # The firmware takes two presses of go within 250 ms for a double tap.
_NAP_MS = 5  # Longer than the firmware's sleep between two looks at the keys.


class FlashOperation(NamedTuple):
    began_us: float
    kind: str
    """Either "erase" or "program"."""
    offset: int
    size: int


class Sent(NamedTuple):
    """One I2C transfer to the panel, or one train of pulses to the lights."""

    ended_us: float
    data: bytes


def _pin(name: str) -> int:
    return int(name.removeprefix("GP"))


def _text(data: bytes) -> str:
    return b64encode(data).decode()


class Emulator:
    """Powers on at once. To start again, call `power_on`: a warm emulator is much faster than a new one."""

    now_us: float
    slept_us: float
    """When the processor last slept."""
    powered: bool
    usb_offers: list[str]
    """Any of "console", "data" and "drive", once the PC has enumerated the board."""
    heap_low: int | None
    """The least free heap seen since `watch_heap`."""

    def __init__(self, uf2: Path | str, flash: FlashImage | None = None, **options: Any) -> None:
        program, rom = read_uf2(Path(uf2)), boot_rom()
        wiring = {"scl": _pin(str(pico.SCL)), "sda": _pin(str(pico.SDA)), "pixels": _pin(pico.PIXELS)}
        self._node = Node()
        self._ask("build", rom=rom, wiring=wiring, program=_text(program))
        self.set_supply(4800)
        self.power_on(flash or FlashImage(), **options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._node.close()

    def power_on(
        self,
        flash: FlashImage | None = None,
        *,
        seed: int = 0,
        usb: bool = True,
        panel: int | None = 0x3C,
        held: Iterable[str] = (),
    ) -> None:
        """Start from cold, on `flash` or else on the flash as it is. The clock and the logs start again."""
        self.flash_log: list[FlashOperation] = []
        self.panel_log: list[Sent] = []
        self.lights_log: list[Sent] = []
        self.resets_us: list[float] = []
        self.panel = Panel("ssd1306")
        self._received = {"console": bytearray(), "data": bytearray()}
        contents = _text(flash.nvm + flash.drive) if flash else ""
        self._ask("power_on", offset=NVM_OFFSET, flash=contents, seed=seed, usb=usb, panel=panel)
        for key in keys.NAMES:
            self.release(key)
        for key in held:
            self.press(key)

    def run(self, ms: float) -> None:
        self._ask("run", micros=ms * 1000)

    def run_until(
        self, happened: Callable[[], object], limit_ms: float = 20_000, step_ms: float = 10
    ) -> None:
        """Run until `happened()` is true or the power is cut."""
        end_us = self.now_us + limit_ms * 1000
        while self.powered and not happened():
            if self.now_us >= end_us:
                raise EmulatorError(f"Still waiting after {limit_ms} ms. Console:\n{self.console[-2000:]}")
            self.run(step_ms)

    def press(self, key: str) -> None:
        self._ask("hold", pin=_pin(pico.KEYS[keys.NAMES.index(key)]), level=False)

    def release(self, key: str) -> None:
        self._ask("hold", pin=_pin(pico.KEYS[keys.NAMES.index(key)]), level=None)

    def play(self, script: str) -> None:
        """Play keys as `umpire sim --keys` spells them, letting the firmware finish with each."""
        for token in script.split():
            if token.startswith("wait:"):
                self.run(int(token.removeprefix("wait:")))
            else:
                key = token.rstrip("+-")
                if not token.endswith("-"):
                    self.press(key)
                    self.run(TAP_MS)
                if not token.endswith("+"):
                    self.release(key)
                    self.run(TAP_MS)
            self.finish()
            if token == "go":
                self.run(_REST_MS)

    def finish(self) -> None:
        """Run until the program has nothing left to do. It may nap once with a key's event still queued."""
        for wait_ms in (0, _NAP_MS):
            self.run(wait_ms)
            self._run_to_sleep()

    def _run_to_sleep(self) -> None:
        since_us = self.now_us
        self.run_until(lambda: self.slept_us > since_us, limit_ms=60_000, step_ms=3)

    def await_screen(self) -> None:
        """Run from power-on until the first screen is up and the keys are heeded. A new panel shows noise."""
        self.run_until(lambda: any(self.frame))
        self.finish()
        self.run_until(lambda: any(read_text(self.frame)), step_ms=100)
        self.finish()

    def set_supply(self, millivolts: int) -> None:
        self._ask("supply", millivolts=millivolts)

    @property
    def frame(self) -> bytes:
        return self.panel.frame

    @property
    def lights(self) -> list[tuple[int, int, int]]:
        """Red, green and blue, as sent: the brightness is already applied."""
        grb = self.lights_log[-1].data if self.lights_log else bytes(3 * pico.PIXEL_COUNT)
        return list(zip(grb[1::3], grb[0::3], grb[2::3], strict=True))

    @property
    def console(self) -> str:
        return self._received["console"].decode(errors="replace").replace("\r\n", "\n")

    def send(self, data: bytes, port: str = "data") -> None:
        self._ask("send", port=port, data=_text(data))

    def receive(self) -> bytes:
        """Take what has arrived from the data port."""
        data = bytes(self._received["data"])
        self._received["data"].clear()
        return data

    @property
    def flash(self) -> FlashImage:
        contents = b64decode(self._ask("flash", offset=NVM_OFFSET))
        return FlashImage(contents[: DRIVE_OFFSET - NVM_OFFSET], contents[DRIVE_OFFSET - NVM_OFFSET :])

    def cut_at(self, operation: int, done: float = 0.5, seed: int = 0) -> None:
        """Cut the power in a flash operation, 0 being the next, when the share `done` of it is done.

        An erase leaves that share of its block's bits set. A program leaves one page torn.
        """
        self._ask("cut", left=operation, done=done, seed=seed)

    def hang(self, ms: float) -> None:
        """Stop the processor until the watchdog resets it, which it must within `ms`."""
        resets = len(self.resets_us)
        self._ask("hang", micros=ms * 1000)
        self.run_until(lambda: len(self.resets_us) > resets, ms)

    def sector_read_us(self, drive_offset: int) -> float | None:
        """When the drive's sector was last read. For code.py's first, that is when code.py started."""
        read_us: float | None = self._ask("read_at", offset=DRIVE_OFFSET + drive_offset)
        return read_us

    def pin_reads_us(self) -> list[float]:
        """When the program read a pin since the last key went down: the first 256 times."""
        reads: list[float] = self._ask("pin_reads")
        return reads

    def free_heap(self) -> int | None:
        """What `gc.collect(); gc.mem_free()` would give now, found without disturbing the program."""
        free: int | None = self._ask("free_heap")
        return free

    def watch_heap(self, every_ms: float = 1) -> None:
        """Sample the free heap into `heap_low` from now on, or stop with 0. It slows the emulator."""
        self._ask("watch_heap", micros=every_ms * 1000)

    def _ask(self, command: str, **details: object) -> Any:
        reply = self._node.ask(command, **details)
        state = reply["state"]
        self.now_us, self.slept_us, self.powered = state["micros"], state["slept"], state["powered"]
        self.usb_offers, self.heap_low = state["usb"], state["heapLow"]
        for kind, at_us, *values in reply["events"]:
            if kind in ("erase", "program"):
                self.flash_log.append(FlashOperation(at_us, kind, *values))
            elif kind == "reset":
                self.resets_us.append(at_us)
            elif kind in self._received:
                self._received[kind] += b64decode(values[0])
            elif kind == "panel":
                self.panel_log.append(Sent(at_us, b64decode(values[0])))
                self.panel.receive_i2c(self.panel_log[-1].data)
            else:
                self.lights_log.append(Sent(at_us, b64decode(values[0])))
        return reply.get("value")
