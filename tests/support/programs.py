"""Random actions, each line written twice: as a step, and as the Python that should mean the same."""

import random
import re

from tests.support.scenarios import HEAD, compiled
from umpire_host.faults import UmpireError

WORLD = '''
sides = ["Blue", "Red"]
counters.pub = "-5..20"
counters.mood = ["calm", "shaken", "broken"]
counters.ump = { range = "0..3", secret = true }
counters.blue = { range = "0..3", secret = "Blue" }
counters.red = { range = "0..3", secret = "Red" }
counters.spy = { type = "tank", secret = true }
counters.aim = { type = "tank", secret = "Blue" }
side_fields.fuel = { range = "0..3", secret = "owner" }
[rosters.tank]
fields.harm = { range = "0..3", secret = "owner" }
fields.foe = { type = "tank", secret = "owner" }
fields.hits = "0..9"
fields.gun = { range = "0..9", fixed = true }
groups.A = { side = "Blue", members = 2, gun = 3 }
groups.B = { side = "Red", members = 1, gun = 0 }
groups.C = { side = "Red", members = 2, gun = 7 }
[tables.chart]
roll = "D6"
action = false
rows = """
roll | power | word
<=1  | -2    | red
2-4  | D3    | green
5+   | 7     | blue
"""
'''
_OPENING = [("x = n", "x = n"), ("y = 1", "y = 1"), ("u = t", "u = t"), ('w = "red"', 'w = "red"')]


def _form(step, python, *parts):
    return step.format(*(part[0] for part in parts)), python.format(*(part[1] for part in parts))


class Writer:
    """With `secrets`, actions read them, and with `reveals` tell some. `calls` allows `use helper`.

    With `fog`, they tell some to one side, and compare sides.
    """

    def __init__(self, chance, secrets, calls, reveals=False, fog=False):
        self.fog = fog
        self.chance, self.secrets, self.calls, self.reveals = chance, secrets, calls, reveals
        self.units = ["t", "u", "u"]
        self.tastes = {}

    def taste(self, step):
        """Each action favours a few forms, so that they meet each other far more often."""
        risky = self.secrets and re.search(r"harm|foe|whisper|^u = |^e\d|group|side [!=]|reveal.*,", step)
        return self.chance.choice([1, 30, 30] if risky else [1, 1, 1, 30])

    def pick(self, forms, depth):
        """A form is (step, Python, parts), with a letter for each part."""
        weights = [self.tastes.setdefault(step, self.taste(step)) for step, _, _ in forms]
        step, python, parts = self.chance.choices(forms, weights)[0]
        makers = {"n": self.number, "c": self.condition, "u": self.unit, "w": self.word, "k": self.constant}
        return _form(step, python, *(makers[letter](depth - 1) for letter in parts))

    def constant(self, _):
        return (str(self.chance.choice([0, 1, 1, 2, 3, 4, 6, 12, 150, 40000])),) * 2

    def word(self, depth):
        forms = [(word, word, "") for word in ('"red"', '"green"', '"grey"', "w")]
        return self.pick([*forms, ("chart[{}].word", "word({})", "n")], depth)

    def unit(self, depth):
        forms = [(name, name, "") for name in self.units] + [('tank["C 1"]', "3", "")]
        if depth > 0:
            forms += [("({1} if {0} else {2})", "({1} if {0} else {2})", "cuu")]
            forms += [(f"first(f{depth} in tank if f{depth}.hits > {{}})", "first(lambda: {})", "k")]
            forms += [
                ("spy", "S['spy']", ""),
                ("aim", "S['aim']", ""),
                ("{}.foe", "S['foe', {}]", "u"),
            ] * self.secrets
            forms += [("reveal({}, {})", "", "uu"), ("reveal({0}, {0})", "", "u")] * self.fog
        return self.pick(forms, depth)

    def number(self, depth):
        forms = [(name, name, "") for name in "nxxyy"] + [("{}", "{}", "k")] * 3 + [("pub", "S['pub']", "")]
        forms += [
            ("{}.hits", "S['hits', {}]", "u"),
            ("{}.gun", "GUNS[{}]", "u"),
            ("D6", "sum(dice(1, 6))", ""),
        ]
        if self.secrets:
            forms += [(name, f"S['{name}']", "") for name in ("ump", "blue", "red")]
            forms += [("{}.harm", "S['harm', {}]", "u")] * 4 + [("{}.side.fuel", "S['fuel', SIDES[{}]]", "u")]
        forms += [(f"reveal({name})", "", "") for name in ("ump", "blue", "t.harm", "y")] * self.reveals
        for name in ("ump", "red", "u.harm", "x") * self.fog:
            forms += [(f"reveal({name}, {{}})", "", "u"), (f"reveal({name}, Blue)", "", "")]
        if depth > 0:
            forms += [(f"({{}} {sign} {{}})", f"({{}} {sign} {{}})", "nn") for sign in "++--*%"]
            forms += [(f"{name}({{}}, {{}})", f"{name}({{}}, {{}})", "nn") for name in ("min", "max")]
            forms += [
                ("({} / {})", "({} // {})", "nn"),
                ("abs({})", "abs({})", "n"),
                ("({1} if {0} else {2})", "({1} if {0} else {2})", "cnn"),
                ("(({})D4 ({})+)", "hits({}, lambda: {})", "nn"),
                ("(({})D6kh2)", "sum(sorted(dice({}, 6))[-2:])", "n"),
                ("(({})D2!)", "exploding({})", "n"),
                ("(D({}))", "sum(dice(1, {}))", "n"),
                ("step({}, {})", "step({}, {})", "nn"),
                ("chart[{}].power", "power({})", "n"),
                ("(roll chart + {}).power", "power(({}) + sum(dice(1, 6)))", "n"),
                (
                    f"sum(s{depth}.hits for s{depth} in {{}}.group)",
                    "sum(S['hits', s] for s in group({}))",
                    "u",
                ),
            ]
            forms += [("(use helper(n = {}, t = {})).x", "helper({}, {})", "nu")] * self.calls
        return self.pick(forms, depth)

    def condition(self, depth):
        forms = [(f"{{}} {sign} {{}}",) * 2 + ("nn",) for sign in ("<", "<=", ">", ">=", "==", "!=")]
        forms += [("{} > 0", "{} > 0", "n"), ("{} == 0", "{} == 0", "n"), ("w == {}", "w == {}", "w")]
        forms += [("mood >= shaken", "S['mood'] >= 1", ""), ("{} == {}", "{} == {}", "uu")]
        forms += [(f"{{}}.side {sign} t.side", "", "u") for sign in ("==", "==", "!=")] * self.fog
        forms += [("t.side == Blue", "", ""), ("reveal(ump > 1, {})", "", "u")] * self.fog
        if depth > 0:
            forms += [(form, form, "cc") for form in ("({} and {})", "({} or {})")] + [
                ("(not ({}))",) * 2 + ("c",)
            ]
            forms += [
                ("({} in [{}, {}])", "(lambda v: v == {1} or v == {2})({0})", "nnn"),
                ("({} not in [{}, {}])", "(lambda v: v != {1} and v != {2})({0})", "uuu"),
            ]
        return self.pick(forms, depth)

    def simple(self):
        forms = [(form, form, "n") for form in ("x = {}", "y = {}", "x += {}", "y -= {}")]
        forms += [("u = {}", "u = {}", "u")] * 3 + [("w = {}", "w = {}", "w"), ("stop", "return x", "")]
        forms += [
            ("pub = {}", "put('pub', {}, -5, 20)", "n"),
            ("pub += {}", "put('pub', S['pub'] + {}, -5, 20)", "n"),
            ("mood = mood + {}", "put('mood', S['mood'] + {}, 0, 2)", "n"),
            ("{}.hits = {}", "put(('hits', {}), {}, 0, 9)", "un"),
            ("show '{{{}}} {{w}}'", "say({}, w)", "n"),
            ("show '{{x}} {{y}} {{u.gun}}'", "say(x, y, GUNS[u])", ""),
            ("refuse 'No {{x}}'", "raise Refusal(f'No {{x}}')", ""),
        ]
        if self.secrets:
            forms += [(f"{name} = {{}}", "", "n") for name in ("ump", "blue", "red", "secret y")]
            forms += [("{}.harm = {}", "", "un"), ("{}.foe = {}", "", "uu"), ("secret u = {}", "", "u")]
            forms += [("whisper '{{{}}}'", "", "n"), ("whisper to {} '{{{}}}'", "", "un")] * 3
            forms += [
                ("whisper '{{x}}'", "", ""),
                ("whisper 'Psst'", "", ""),
                ("y = ask 'How far?' 1..3", "", ""),
            ]
        return self.pick(forms, self.chance.choice([1, 1, 2, 3]))

    def block(self, level, length):
        for _ in range(length):
            kind = self.chance.choice(["if", "if", "repeat", "for"] * (level < 3) + ["simple"] * 6)
            name, depth = f"e{level}", self.chance.choice([1, 2])
            heads = {
                "simple": [],
                "if": [[("if {}:", "if {}:", "c")]]
                + [[("elif {}:", "elif {}:", "c")]] * self.chance.choice([0, 0, 1])
                + [[("else:", "else:", "")]] * self.chance.choice([0, 1]),
                "repeat": [
                    [("repeat {}:", "for _ in range({}):", "n")] * 2
                    + [("repeat {} while {}:", "for _ in laps({}, lambda: {}):", "nc")]
                ],
                "for": [
                    [
                        (f"for {name} in {{}}.group:", f"for {name} in group({{}}):", "u"),
                        (
                            f"for {name} in tank if {{}}:",
                            f"for {name} in laps(5, lambda: {{}}, skip=True):",
                            "c",
                        ),
                    ]
                ],
            }[kind]
            if not heads:
                yield (level, *self.simple())
            for forms in heads:
                yield (level, *self.pick(forms, depth))
                self.units += [name] * 3 * (kind == "for")
                yield from self.block(level + 1, self.chance.randint(1, 3))
                self.units = [unit for unit in self.units if unit != name or kind != "for"]


def _mended(level, step, python):
    """A harmless line in place of one that the checker refused."""
    opening = re.match(r"(if|elif|for \w+|repeat) .*:$", step)
    if not opening:
        return level, "y = 2", "y = 2"
    if opening[1].startswith("for"):
        return level, f"{opening[1]} in tank:", f"{opening[1]} in range(5):"
    if opening[1] == "repeat":
        return level, "repeat 2:", "for _ in range(2):"
    return level, *[f"{opening[1]} n > 2:"] * 2


def clean_program(seed, *, secrets, reveals=False, fog=False, owned=False):
    """Return (scenario, its TOML, the Python), once every refused line is mended; or None.

    If `owned`, the action `go` belongs to the side of its unit.
    """
    chance = random.Random(seed)
    lines = []
    for name, length in (("helper", 2), ("go", 5)):
        head = f'[actions.{name}]\nask = {{ n = "0..6", t = "tank" }}\ngives = ["x"]\nsteps = """'
        head = head.replace("gives", 'secret = "owner"\ngives') if owned and name == "go" else head
        lines += [(-1, each, "") for each in head.split("\n")] + [(-1, "", f"def {name}(n, t):")]
        lines += [(0, *each) for each in _OPENING]
        lines += Writer(chance, secrets, calls=name == "go", reveals=reveals, fog=fog).block(0, length)
        lines += [(0, "", "return x"), (-1, '"""', "")]
    first = (HEAD + WORLD).count("\n") + 1
    for _ in range(5):
        text = WORLD + "\n".join("  " * level + step for level, step, _ in lines)
        try:
            return compiled(text), text, "\n".join("  " * (level + 1) + python for level, _, python in lines)
        except UmpireError as error:
            for at in {fault.line - first for fault in error.faults if not fault.warning}:
                if at < 0 or lines[at][0] < 0:
                    return None
                lines[at] = _mended(*lines[at])
    return None
