"""The type of a field that holds several words at once, such as a unit's weapons."""

import re
from dataclasses import dataclass, field

from umpire_host.compiler.limits import MAX_WORDS
from umpire_host.compiler.model import Place, Words, Wrong
from umpire_host.faults import suggest
from umpire_host.tables.line import BLANKS

_NONE = "none"
_SIGNS = ("&", "+", "/")


@dataclass(eq=False)
class Loadouts(Words):
    """Each of its words is one selection from `of`, so that a unit's takes one number and shows as a list.

    It learns the selections that the first values make, until it is `closed`.
    """

    of: Words = field(default_factory=lambda: Words(""))
    selections: list[tuple[int, ...]] = field(default_factory=list)
    closed: bool = False

    def number(self, word: str, place: Place | None = None) -> int:
        selection = self._selection(word, place)
        if selection not in self.selections:
            if self.closed:
                raise Wrong(
                    f"nobody starts with just '{word}'. Name {self.name} as some unit has them.", place
                )
            if len(self.selections) == MAX_WORDS:
                raise Wrong(f"{self.name} come in over the limit of {MAX_WORDS} mixtures. Use fewer.", place)
            self.selections.append(selection)
            key, label = (
                ", ".join(texts[at] for at in selection) for texts in (self.of.keys, self.of.labels)
            )
            self.add(key or _NONE, label or _NONE)
        return self.selections.index(selection)

    def _selection(self, text: str, place: Place | None) -> tuple[int, ...]:
        if self.of.holds(text):
            return (self.of.number(text),)
        if text.lower() in (_NONE, *BLANKS):
            return ()
        return tuple(sorted({at for part in re.split("[,;]", text) for at in self._named_in(part, place)}))

    def _named_in(self, text: str, place: Place | None) -> list[int]:
        """The longest names count first. Between two may stand "and", or only a cell's line break."""
        found, words = [], re.findall(r"[&+/]|[^\s&+/]+", text)
        while words:
            names = ((end, self._find(words[:end])) for end in range(len(words), 0, -1))
            end, number = next(((end, number) for end, number in names if number is not None), (1, None))
            if number is not None:
                found.append(number)
            elif words[0].lower() not in ("and", *_SIGNS):
                unknown = " ".join(words)
                raise Wrong(
                    f"'{unknown}' is not one of {self.of.name}. {suggest(unknown, self.of.keys)}", place
                )
            words = words[end:]
        return found

    def _find(self, words: list[str]) -> int | None:
        """Words match whatever their signs, but "Rifle + Grenades" is not "Rifle grenades"."""
        number = self.of.find(" ".join(words))
        signs = (word for word in words if word in _SIGNS)
        return number if number is not None and all(sign in self.of.keys[number] for sign in signs) else None
