"""Says what is wrong with a line that does not parse, in the terms of someone who is no programmer."""

import re

from umpire_host.compiler.names import RESERVED
from umpire_host.compiler.reading.source import strange_character
from umpire_host.faults import suggest

BARE_R = "a bare r is unclear. Write 'reroll 1s' or 'reroll fails'."
BARE_K = "a bare k is unclear. Write kh3 to keep the highest 3, or kl1 the lowest."

_OPENERS = ("if", "elif", "else", "repeat", "for", "by")
_STEPS = ("show", "verdict", "whisper", "refuse", "stop", "use", "secret", "start", "cancel", "add", "remove")
_DIE = r"(?<![a-z_])d(?:\d+|%)!?"
# These would parse, or nearly, but popular rollers disagree on each.
_UNCLEAR = (
    (_DIE + r" ?r[o<>=\d]*(?![a-z_])", BARE_R),
    (_DIE + r" ?k\d*(?![a-z_])", BARE_K),
    (
        _DIE + r"[<>]",
        "a bare > or < is unclear. Write 10D6 4+ to count dice, or 2D6 > 7 with spaces to compare.",
    ),
)
_IN_STEPS = (
    (r"^else\s+if\b", "'else if' is one word here. Write elif."),
    (r"^(end|end ?if|end ?for|next|done)$", "a block ends where its indent does. Remove this line."),
    (r"^(el)?if\b[^:]*\bthen\b", "'then' is not used here. End the condition with a colon."),
    (r"^for (each|every|all)\b", "a loop begins 'for t in tank:'. Remove the extra word."),
    (
        r"^repeat\b(?!.*\btimes\b) *(:|while\b|until\b|$)",
        "this loop has no bound. Write 'repeat 20 while ...:'.",
    ),
    (
        r"^repeat\b.*\b(times|until)\b",
        "a repeat is 'repeat 3:' or 'repeat 20 while ...:'. Remove the extra word.",
    ),
    (
        r"^(roll|draw|ask)\s+[^=\s]|^\d*d\d",
        "this result has no name. Begin the line with one, as in 'result = '.",
    ),
    (
        r"^set +aside\b|^remove\b.*\buntil\b",
        "a token is set aside in one way. Write 'remove Blue from orders until refill'.",
    ),
    (r'^whisper (?!to\b)\w+ "', 'a listener needs "to". Write whisper to Red "...".'),
    (r'^verdict " *" \w+$', 'the mood comes first. Write verdict good "...".'),
    (
        r'^(show|verdict|whisper|refuse|caution)\b[^"=]*$',
        'text needs quotes, and values need braces. Write "{hits} hits".',
    ),
    (
        r'^(show|verdict|whisper|refuse|caution)\b[^"]*" *"\s*\S',
        "something follows the text. Put values in {braces} in it, and text with a \" between ' signs.",
    ),
    (r"^(//|--|/\*|;)", "a comment begins with #. Use that sign."),
    (r";", "a line holds one step. Begin a new line in place of the semicolon."),
    (r"\w(\+\+|--)$", "this sign is not known. Write += 1 or -= 1."),
)
_ANYWHERE = (
    (r"\bin *\[ *\]", "this list is empty. Write the values in it, as in x in [1, 2]."),
    (
        r"^(el)?if +[\w.]+ +(not +)?in\b(?! *\[)",
        "'in' needs a list in square brackets. Write x in [1, 2].",
    ),
    (
        r"\breroll +(any(?! +but)|up to|pick)\b|\bprefer +[\d\[]",
        "a player's choice is 'reroll any 2'. Add its policy as 'prefer 1-2' or 'prefer [1, 6]'.",
    ),
    (
        r"\breroll +(all|any|non|\d+ *($|,|or\b|and\b))",
        "this reroll is not known. Write 'reroll 1s', or 'reroll 1-5' for all but sixes.",
    ),
    (r"=>|=<|<>", "this comparison is not known. Write >=, <= or !=."),
    (r"^(el)?if\b[^:]*(?<![<>=!])=(?!=)", "a single = gives a value. Write == to compare."),
    (r"\bis\b", "'is' is not used. Write == or != to compare."),
    (r"&|\|", "conditions are joined with words. Write and, or or."),
    (r"[<>]=? *\w+ *[<>]", "a comparison has two sides. Write a < b and b < c."),
    (r"\d\.\d", "numbers are whole. Write n * 3 / 2 for 1.5 times n, or half(3) to show 1.5."),
    (r"\w +x +\w", "x multiplies dice by a plain number only. Write * here."),
    (r"\bdraw from\b", "'from' is not used here. Write draw and the bag's name."),
    (_DIE + r"d[hl]?\d", "dice are kept, not dropped. Write 4D6kh3 to keep the highest 3."),
    (r"\d%", "% is the remainder of a division. Write D100 <= 50 for a chance of 50%."),
)


def unclear(bare: str) -> str | None:
    """`bare` is a line without its comment, and with its texts blanked."""
    return next((hint for pattern, hint in _UNCLEAR if re.search(pattern, bare, re.IGNORECASE)), None)


def explain(text: str, bare: str, rest: str, *, step: bool) -> str:
    """`rest` is the text from where the parser gave up."""
    if odd := strange_character(bare if re.search("[“”„‘’″]", bare) else rest[:1], "“”„‘’″" + rest[:1]):
        return odd
    if rest[:1] in ('"', "'") and rest.count(rest[0]) == 1:
        return "this text has no closing quote. Add one."
    if not text:
        return "a value is missing here. Write a name, a number or dice."
    opening, bare = re.split(r"\W", text)[0], bare.strip()
    if step and opening in RESERVED and re.match(r"\w+\s*[-+]?=", text):
        return f"'{opening}' cannot be a name, because the language uses that word. Choose another."
    if step and opening != opening.lower() and opening.lower() in (*_OPENERS, *_STEPS):
        return f"'{opening}' has a capital letter. Write '{opening.lower()}'."
    for pattern, hint in (*_IN_STEPS, *_ANYWHERE) if step else _ANYWHERE:
        if re.search(pattern, bare, re.IGNORECASE):
            return hint
    if step and opening in _OPENERS and not rest and ":" not in bare:
        return f"this '{opening}' line is unfinished. End it with a colon."
    if step and (spaced := re.match(r"(\w+(?: +\w+)+) *=", bare)) and opening not in (*_OPENERS, *_STEPS):
        return f"a name has no spaces. Write {'_'.join(spaced[1].lower().split())}."
    if step and opening not in RESERVED and not re.search("(?<![<>=!])=(?!=)", bare):
        return f"'{opening or text[:20]}' does not begin a step. {suggest(opening, (*_STEPS[:6], *_OPENERS))}"
    if not rest:
        return f"'{text[-40:]}' ends too soon. Check for a missing value or bracket."
    return f"'{rest[:20]}' is not expected in '{text[:60]}'. Check the spelling, the signs and the brackets."
