"""Print each figure beside its target, and exit with 1 on a miss."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from tools.bench import (
    Figure,
    chance,
    host,
    memory,
    odds,
    opening,
    portable,
    presses,
    rolls,
    start_up,
    syncing,
    turns,
)
from tools.emulator.image import WHERE_TO_GET, EmulatorError
from tools.emulator.rig import Rig, open_rig, trimmed_warning
from tools.pilot import Lost
from umpire_host.faults import UmpireError

Part = Callable[[], Iterable[Figure]]
HOST: dict[str, Part] = {
    "odds": odds.figures,
    "chance": chance.figures,
    "dice": rolls.figures,
    "micropython": portable.heap,
    "packs": host.packs,
    "keys": turns.figures,
    "import": host.import_scaling,
    "help": host.light_help,
}
DEVICE = (
    "roll",
    "attacks",
    "changes",
    "large-attacks",
    "cursor",
    "forms",
    "screens",
    "start-up",
    "heap",
    "heap-60",
    "heap-examples",
    "campaign",
    "shapes",
    "sync",
    "growth",
)
_KEY_EVENT = "A press is timed from the key event: the scan at which `keypad` has debounced it and queues it."


def _device_parts(rig: Rig) -> dict[str, Part]:
    @cache
    def frame_ms() -> float:
        ms = presses.raw_frame(rig)
        _show(Figure("One raw 1 KB frame at 400 kHz", f"{ms:.1f} ms"))
        return ms

    return {
        "roll": lambda: presses.rolls(rig, frame_ms()),
        "attacks": lambda: presses.attacks(rig, frame_ms()),
        "changes": lambda: presses.changes(rig, frame_ms()),
        "large-attacks": lambda: presses.large_attacks(rig, frame_ms()),
        "cursor": lambda: presses.cursor(rig, frame_ms()),
        "forms": lambda: opening.forms(rig, frame_ms()),
        "screens": lambda: opening.screens(rig),
        "start-up": lambda: start_up.start_up(rig),
        "heap": lambda: memory.heap(rig),
        "heap-60": lambda: memory.heap_with_large_pack(rig),
        "heap-examples": lambda: memory.examples(rig),
        "campaign": lambda: memory.campaigns(rig),
        "shapes": lambda: memory.shapes(rig),
        "sync": lambda: syncing.sync(rig),
        "growth": lambda: memory.growth(rig),
    }


def _show(figure: Figure, judged: bool = True) -> None:
    met = "ok" if judged else "not judged"
    verdict = "MISS" if not figure.met else met if figure.target else ""
    print(f"{figure.what:39} {figure.measured:51} {figure.target:19} {verdict}".rstrip(), flush=True)
    if figure.detail:
        print(figure.detail, file=sys.stderr)


def _figures(name: str, part: Part) -> Iterator[Figure]:
    try:
        yield from part()
    except (EmulatorError, Lost, UmpireError) as error:
        yield Figure(name, "not measured", met=False, detail=str(error))


def _misses(parts: dict[str, Part], only: list[str], judged: bool) -> list[Figure]:
    misses = []
    for name in [name for name in parts if name in only]:
        for figure in _figures(name, parts[name]):
            _show(figure, judged)
            if not figure.met:
                misses.append(figure)
    return misses


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("--uf2", type=Path, help="CircuitPython for the Pico; adds the device's figures")
    parser.add_argument("--only", action="append", choices=[*HOST, *DEVICE], help="may be repeated")
    options = parser.parse_args()
    only = options.only or [*HOST, *(DEVICE if options.uf2 else ())]
    misses: list[Figure] = []
    trimmed: list[str] = []
    if set(only) & set(DEVICE):
        with open_rig(options.uf2) as rig:
            if trimmed := rig.trimmed_modules():
                print(trimmed_warning(trimmed))
            print(f"On an emulated Pico, in emulated time.\n{_KEY_EVENT}")
            misses += _misses(_device_parts(rig), only, judged=not trimmed)
    if set(only) & set(HOST):
        print("On this computer.")
        misses += _misses(HOST, only, judged=not trimmed)
    if trimmed:
        print(f"No target counts as met. {trimmed_warning(trimmed)}\n{WHERE_TO_GET}")
        return 1
    print(f"Targets missed: {len(misses)}." if misses else "Every target is met.")
    return int(bool(misses))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except EmulatorError as error:
        sys.exit(str(error))
