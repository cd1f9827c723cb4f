"""Declares the dice whose faces have names."""

from umpire.engine import codes
from umpire_host.compiler.book import Book
from umpire_host.compiler.model import NamedDie, Words, Wrong

MAX_FACE_LETTERS = 10
_FEWEST_NAMES = 2


def declare_dice(book: Book) -> None:
    at = book.source.place
    for name, spec in book.spec.dice.items():
        with book.item(at("dice", name), name):
            book.claim(name)
            with book.item(at("dice", name, "faces"), name):
                die = book.dice[name] = _die(book, name, [str(face).strip() for face in spec.faces])
                book.vocabulary.append(die.words)


def _die(book: Book, name: str, written: list[str]) -> NamedDie:
    words = Words(f"the faces of {name}")
    if len(written) > codes.MAX_FACES:
        raise Wrong(f"{name} has {len(written)} faces, over the limit of {codes.MAX_FACES}. List fewer.")
    for face in dict.fromkeys(written):
        if not face or "," in face:
            raise Wrong(f"'{face}' cannot name a face. Give it a word without commas, such as \"blank\".")
        if (twin := words.find(face)) is not None:
            cause = f"steps cannot tell the face '{face}' from '{words.keys[twin]}'"
            raise Wrong(f"{cause}. Spell them alike if they are one, or else give one other letters.")
        words.add(face, book.text(face.replace("_", " "), MAX_FACE_LETTERS))
    if len(words.keys) < _FEWEST_NAMES:
        raise Wrong(f'{name} needs different faces. List them all, such as ["miss", "miss", "hit"].')
    return NamedDie(name, words, [words.number(face) for face in written])
