"""Installing on a used drive never leaves a split store in play."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools import tour
from tools.emulator import drive
from tools.emulator.image import EmulatorError, FlashImage, require
from tools.emulator.rig import Rig
from tools.emulator.saved import STORE

_GAME = "catastrophic-kill"
_ERASE = "import storage; storage.erase_filesystem()"


def fragments(rig: Rig) -> Iterator[str]:
    used = drive.fragmented(rig.blank, "notes")
    flash = rig.installed(used)
    require("notes/note11.txt" in drive.read_files(flash), "The user's files are gone.")
    _plays_in_one_piece(rig, flash)
    yield "among a user's scattered files, the store was written in one piece, and the files kept"

    with tempfile.TemporaryDirectory() as folder:
        # The installer leaves a PC's own files where they lie, and a plain folder cannot show it the gaps.
        flash = rig.installed(drive.fragmented(rig.blank, ".fseventsd"), Path(folder))
        pieces = len(drive.extents(flash, STORE))
        require(pieces > 1, "The drive was not fragmented enough to split the store.")
        rig.boot(flash).expect("Maintenance")
        rig.board.run(1100)  # The write cache empties after a second.
        found = rig.board.flash
        require(
            drive.read_files(found)[STORE] == drive.read_files(flash)[STORE], "A split store was written."
        )
        yield f"with the store in {pieces} pieces, the device would not play"
        require(_ERASE in _refusal(rig, found, Path(folder)), "The installer did not ask for an erase.")
        _plays_in_one_piece(rig, rig.installed(_erased(rig), Path(folder)))
    yield "the installer asked for an erase, and after that the store was in one piece"


def _refusal(rig: Rig, flash: FlashImage, computer: Path) -> str:
    try:
        rig.installed(flash, computer)
    except EmulatorError as error:
        return str(error)
    return ""


def _erased(rig: Rig) -> FlashImage:
    """Do as the installer says, at the board's console."""
    board = rig.board
    for typed, prompt in (("\x03", "Press any key"), ("\r", ">>>")):
        board.send(typed.encode(), "console")
        board.run_until(lambda prompt=prompt: prompt in board.console)  # type: ignore[misc]
    board.send(f"{_ERASE}\r".encode(), "console")
    board.run_until(lambda: board.resets_us)
    board.run(4000)
    return board.flash


def _plays_in_one_piece(rig: Rig, flash: FlashImage) -> None:
    require(len(drive.extents(flash, STORE)) == 1, "The installer split the store.")
    tour.begin(rig.boot(flash), _GAME, 1)
    require(not (damage := drive.damage(rig.board.flash)), f"The FAT volume is damaged: {damage}")
