"""A die with named faces, and a scenario that rolls it."""

DIE = """
[dice.battle]
faces = ["blank", "blank", "flag", "hit", "hit", "crit"]
"""
FACES = ["blank", "blank", "flag", "hit", "hit", "crit"]

SKIRMISH = (
    DIE
    + '''
[actions.attack]
ask.dice = { range = "1..24", start = 4 }
steps = """
hits = dice D(battle) hit+
verdict "{hits} HITS"
"""

[actions.aimed]
ask.dice = { range = "1..24", start = 4 }
ask.aim = { range = "0..24", start = 2 }
steps = """
hits = dice D(battle) hit+ reroll any aim
verdict "{hits} HITS"
"""

[actions.duel]
ask.dice = { range = "1..24", start = 3 }
steps = """
parry = D6
blows = dice D6 parry+ reroll any 1
saves = blows D6 4+ reroll any 1
verdict "{blows - saves} WOUNDS"
"""

[actions.plot]
secret = true
ask.bonus = "0..3"
steps = """
cunning = 2D6 reroll any 1
whisper "{cunning + bonus}"
"""
'''
)
