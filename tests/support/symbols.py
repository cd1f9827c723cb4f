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
'''
)
