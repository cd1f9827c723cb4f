"""Scenarios with an army file beside them."""

from tests.support.scenarios import HEAD
from umpire_host.compiler import load
from umpire_host.faults import UmpireError


def written(folder, rules, army, name="armies.csv"):
    """`army` is text, or bytes as a program saved them. With None, the file is there already."""
    if army is not None:
        (folder / name).write_bytes(army if isinstance(army, bytes) else army.encode())
    (folder / "game.toml").write_text(HEAD + rules.replace("armies.csv", name), encoding="utf-8")
    return folder / "game.toml"


def complaints(path):
    """Each error and warning as it is printed, without the folder."""
    try:
        found = load(path).warnings
    except UmpireError as error:
        found = error.faults
    return [str(fault).replace(str(path.parent), "").lstrip("/\\") for fault in found]
