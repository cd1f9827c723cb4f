"""Random scenarios for whole games: random actions, and one of each kind that has leaked before."""

import random
import re
from functools import cache
from itertools import count

from tests.support.programs import clean_program

_KINDS = '''
[actions.order]
secret = "{side}"
ask.n = "0..3"
steps = """
if n == {own} + {small}: refuse "Not from {{{own}}}."
{own} = n
"""

[actions.declare]
secret = "{side}"
steps = """
if reveal({own} > {small}): refuse "Not yet."
verdict "ORDER {{reveal({own})}}"
"""

[actions.clear]
secret = true
ask.n = "0..3"
steps = """
if n > {limit}: refuse "There are only {{{limit}}}."
ump = n
"""

[actions.place]
secret = true
ask.n = "0..3"
steps = "ump = max(n, {secret})"

[actions.assault]
ask.t = "tank"
steps = """
n = reveal({told})
if n == {small} or t.gun == 0: refuse "Nothing is there."
hits = n D6 4+
if ask "Press on?": hits += D3
verdict "{{hits}} HITS"
"""

[dice.battle]
faces = ["blank", "flag", "hit", "hit"]

[actions.volley]
ask.t = "tank"
steps = """
secret luck = D(battle)
whisper "{{luck}}"
hits = 3 D(battle) hit+ reroll any {small}
if luck == hit: t.harm += hits
verdict "{{hits}} HITS, {{2D6 reroll any 1}} FAR"
"""

[actions.fire]
ask.shots = {{ range = "1..4", start = 2 }}
ask.t = "tank"
steps = """
if shots == 1 and t.gun > 3: refuse "One shot will not do."
hits = shots D6 ({small} + 1)+
repeat hits:
    if t.harm < 3:
        secret blow = D6
        if blow > 3: t.harm += 1
whisper "{{t.harm}}"
verdict "{{hits}} HITS, {{D6}} SMOKE"
"""

[actions.creep]
secret = "owner"
ask.t = "tank"
ask.n = "0..3"
ask.mate = {{ type = "tank", only = "mate.side == t.side and (mate == t or mate.harm < 3)" }}
preview = 'show "Harm {{t.harm}}, fuel {{t.side.fuel}}"'
steps = """
if n == t.harm + {small}: refuse "Not with {{t.harm}}."
if t.side.fuel == 0: caution "{{t.side}} is dry."
t.harm = n
ump = D3
for e in tank if e.side != t.side:
    if reveal(e.harm + D2 > n + 1, t): whisper "{{e}} has {{reveal(e.harm, t)}}"
for e in tank:
    if reveal(e.side != t.side and e == mate.foe, e): whisper "{{e}} is watched"
if n > 1: then refuel(s = t.side)
"""

[actions.refuel]
secret = "owner"
ask.s = "side"
ask.n = {{ range = "0..3", follows = "s.fuel" }}
steps = """
s.fuel = n
verdict "{{D6}}"
whisper "{{n D6}}"
"""

[due.spotting]
at = "end"
steps = """
for t in tank:
    if reveal(t.harm + {secret} > 3, t): whisper "{{t}} hears {{reveal({secret}, t)}}"
"""
'''


@cache
def scenario_text(seed):
    chance = random.Random(seed)
    tries = (
        clean_program(f"{seed} {each}", secrets=True, reveals=True, fog=seed % 2, owned=seed % 3 == 1)
        for each in count()
    )
    _, text, _ = next(filter(None, tries))
    text = re.sub('"0..3",(?= secret)', lambda found: f"{found[0]} start = {chance.randint(0, 3)},", text)
    side, secrets = chance.choice(["Blue", "Red"]), ["ump", "blue", "red"]
    return text + _KINDS.format(
        side=side,
        own=side.lower(),
        small=chance.randint(1, 2),
        secret=chance.choice(secrets),
        told=chance.choice([*secrets, "t.harm"]),
        limit=chance.choice([*secrets, "pub"]),
    )
