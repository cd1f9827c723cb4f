"""A campaign that keeps 880 values, in a pack as large as the compiler accepts."""

from functools import cache

from tools.large.campaign import event
from tools.large.source import LARGEST_PACK_BYTES, Source, compiled, largest

KEPT_CELLS = 880
FIRST_UNIT, SECOND_UNIT = "000 Guards Tank Corps", "001 Guards Tank Corps"


@cache
def veterans(units: int) -> Source:
    """Each has a card, and a name of the full width. The last of its fields is secret."""
    names = [f"stat_{at}" for at in range(KEPT_CELLS // units)]
    fields = "".join(f'fields.{name} = {{ range = "0..999", keep = true }}\n' for name in names[:-1])
    fields += f'fields.{names[-1]} = {{ range = "0..999", keep = true, secret = "owner" }}\n'
    roster = "".join(f'units."{at:03} Guards Tank Corps" = {{ side = "Red" }}\n' for at in range(units))

    def write(rows: int) -> str:
        news = "".join(f"{row} | {event(row)}, and ask for new orders\n" for row in range(1, rows + 1))
        return f'''format = 1
title = "Veterans"
sides = ["Red", "Blue"]
[rosters.unit]
card = """
show "Won {{unit.stat_0:max}}"
whisper "Hidden {{unit.{names[-1]}}}"
"""
{fields}{roster}
[tables.news]
roll = "D{rows}"
rows = """
roll | news
{news}"""
[actions.fight]
ask.firer = "unit"
steps = """
firer.stat_0 += 7
firer.{names[-1]} += 3
heard = roll news
show "{{heard}}"
"""
'''

    return largest("veterans", write, 1024, LARGEST_PACK_BYTES)


def disbanded(source: Source) -> Source:
    """The same, with a new unit in place of the second."""
    return compiled(source.name, source.text.replace(SECOND_UNIT, SECOND_UNIT.replace("Tank", "Mech")))
