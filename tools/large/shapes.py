"""Scenarios that each press on one limit of the language."""

from collections.abc import Callable
from functools import cache
from itertools import cycle, islice, product
from typing import NamedTuple

from tools.large.campaign import event
from tools.large.source import ARMY_FILE, LARGEST_PACK_BYTES, Source, compiled, largest

MOST_PACKS = 32
STRAIN = "Strain"
"""The title of the action that works a shape hardest."""

_LINES_A_PART = 50
_ARMY_FIELDS = [f"stat_{at}" for at in range(10)]
_TITLE = "Worst case"


def _scenario(body: str, steps: str, ask: str = "") -> str:
    head = f'format = 1\ntitle = "{_TITLE}"\ncredit = "Made for the benchmark."\nsides = ["Red", "Blue"]\n'
    return f'{head}{body}\n[actions.strain]\n{ask}\nsteps = """\n{steps}\n"""\n'


def _most_cells(units: int) -> str:
    """Nine cells a unit, three of them secret."""
    fields = "".join(f'fields.open_{at} = "0..999"\n' for at in range(6))
    fields += "".join(f'fields.hid_{at} = {{ range = "0..999", secret = "owner" }}\n' for at in range(3))
    roster = f'[rosters.unit]\n{fields}groups.Army = {{ side = "Red", members = {units} }}\n'
    counters = "[counters]\n" + "".join(f'spare_{at} = "0..9"\n' for at in range(6))
    return _scenario(counters + roster, 'gain = D6\nfor u in unit:\n    u.open_0 += gain\nverdict "{gain}"')


def _most_actions(count: int) -> str:
    """Each has eight inputs, which the device remembers."""
    names = "abcdefgh"
    ask = "".join(f'ask.{name}_men = "1..99"\n' for name in names)
    steps = f'sum_up = D6 + {" + ".join(f"{name}_men" for name in names)}\nverdict "{{sum_up}}"'
    actions = "".join(
        f'[actions.long_action_number_{at}]\n{ask}steps = """\n{steps}\nshow "{event(at)}"\n"""\n'
        for at in range(1, count)
    )
    return _scenario(actions, steps, ask)


def _largest_action(lines: int) -> str:
    """The lines of one action are limited, but the compiler copies in each action that it uses."""
    uses, left = divmod(lines, _LINES_A_PART)
    ask = 'ask.luck = "0..9999"\ngives = ["score"]'
    part = f'[actions.part]\n{ask}\nsteps = """\nscore = luck\n{_arithmetic(_LINES_A_PART)}"""\n'
    steps = "luck = D6\nscore = luck\n" + _arithmetic(left)
    steps += "".join(f"r{at} = use part(luck = score)\nscore = r{at}.score\n" for at in range(uses))
    return _scenario(part, steps + 'verdict "{score}"')


def _arithmetic(lines: int) -> str:
    return "".join(f"score = (score * {at + 2} + luck) % {1000 + at}\n" for at in range(lines))


def _largest_table(rows: int) -> str:
    """As many columns as may be, and a roll that reads them all."""
    columns = [f"col_{at}" for at in range(15)]
    lines = "".join(
        f"{row} | " + " | ".join(str((row * (at + 3) + at) % 997) for at in range(len(columns))) + "\n"
        for row in range(1, rows + 1)
    )
    table = f'[tables.vast]\nroll = "D{rows}"\nrows = """\nroll | {" | ".join(columns)}\n{lines}"""\n'
    total = " + ".join(f"row.{column}" for column in columns)
    return _scenario(table, f'row = roll vast\nall_told = {total}\nverdict "{{all_told}}"')


def _most_words(rows: int) -> str:
    lines = "".join(f"{row} | {event(row)}, and ask for orders\n" for row in range(1, rows + 1))
    table = f'[tables.news]\nroll = "D{rows}"\nrows = """\nroll | news\n{lines}"""\n'
    return _scenario(table, 'heard = roll news\nshow "{heard}"')


def _longest_roster(units: int) -> str:
    """Names of the full width, on two lines of one form."""
    sides = islice(cycle(("Red", "Blue")), units)
    lines = "".join(
        f'units."{at:03} Guards Tank Corps" = {{ side = "{side}" }}\n' for at, side in enumerate(sides)
    )
    roster = (
        f'[rosters.unit]\nfields.present = {{ type = "yes/no", start = true }}\nfields.men = "0..99"\n{lines}'
    )
    steps = 'gain = D6\ntarget.men += gain\nshow "{firer} sends {gain} to {target}"'
    return _scenario(roster, steps, 'ask.firer = "unit"\nask.target = "unit"')


def _largest_armies(_: int) -> str:
    """Ten fields that can change, three of them secret, and who is present."""
    fields = "".join(f'fields.{name} = "0..999"\n' for name in _ARMY_FIELDS[:7])
    fields += "".join(
        f'fields.{name} = {{ range = "0..999", secret = "owner" }}\n' for name in _ARMY_FIELDS[7:]
    )
    fields += 'fields.present = { type = "yes/no", start = true }\n'
    steps = 'gain = D6\nfor u in unit:\n    u.stat_0 += gain\nshow "{firer} sends {gain} to {target}"'
    roster = f'[rosters.unit]\nfile = "{ARMY_FILE}"\n{fields}'
    return _scenario(roster, steps, 'ask.firer = "unit"\nask.target = "unit"')


def _army_lists(units: int) -> str:
    """Three lists for each side, in which no two units are alike."""
    rows = [",".join(["name", "side", "list", *_ARMY_FIELDS])]
    for side, army, unit in product(("Red", "Blue"), ("First", "Second", "Third"), range(1, units + 1)):
        values = (str((len(rows) * (at + 3) + at) % 997) for at in range(len(_ARMY_FIELDS)))
        rows.append(",".join([f"{side} {army} Coy {unit}", side, army, *values]))
    return "\n".join(rows)


def _largest_result(lines: int) -> str:
    """The most dice of one roll, and then as many lines as a record holds."""
    shown = "".join(f'show "{event(at)}: {{hits + {at}}}"\n' for at in range(lines))
    return _scenario("", f'hits = 500D6 4+\nverdict "{{hits}}"\n{shown}')


def _most_lines(lines: int) -> str:
    """The shortest lines take the most heap for their size in a record."""
    return _scenario("", f'x = D6\nverdict "{{x}}"\nrepeat {lines}: show "{{x}}"')


class Shape(NamedTuple):
    write: Callable[[int], str]
    too_many: int
    """A count that the compiler is sure to refuse."""
    armies: Callable[[int], str] | None = None


SHAPES = {
    "most-cells": Shape(_most_cells, 128),
    "most-actions": Shape(_most_actions, 128),
    "largest-action": Shape(_largest_action, 4096),
    "largest-table": Shape(_largest_table, 2048),
    "most-words": Shape(_most_words, 2048),
    "longest-roster": Shape(_longest_roster, 512),
    "largest-armies": Shape(_largest_armies, 64, _army_lists),
    "largest-result": Shape(_largest_result, 1024),
    "most-lines": Shape(_most_lines, 1024),
}


@cache
def worst(shape: str) -> Source:
    write, too_many, armies = SHAPES[shape]
    return largest(shape, write, too_many, LARGEST_PACK_BYTES, armies)


def library_fillers(count: int) -> list[Source]:
    """Small scenarios with the longest names and titles, to fill a library."""
    text = _scenario("", 'verdict "{D6}"')
    return [
        compiled(f"{at:02}-".ljust(32, "x"), text.replace(_TITLE, f"{at:02} ".ljust(42, "x")))
        for at in range(count)
    ]
