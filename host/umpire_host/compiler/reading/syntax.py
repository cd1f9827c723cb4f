"""Parses steps, expressions and the templates of shown text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from umpire_host.compiler.limits import MAX_LINE, MAX_LINES, MAX_NESTING, MAX_TERMS
from umpire_host.compiler.model import Node, Place, Wrong
from umpire_host.compiler.reading import hints

BLOCKS = ("if_", "elif_", "else_", "repeat", "while_", "for_", "by")
_SAYINGS = ("show", "verdict", "whisper", "refuse", "caution")
_STRING = re.compile(r'"[^"]*"|\'[^\']*\'')
_PIECE = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]|[^{}]+")
_FORMAT = re.compile(r"(.*?)(?::(\+|caps|max|start|[^:\[\]()]*/[^:\[\]()]*))?", re.DOTALL)
_TYPESET = {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
# People write "roll 2D6" as readily as "2D6", and paste typeset signs.
_LOOSE = re.compile(rf"\broll\s+(?=\d*(?:[dD][\d%(\[]|(?i:avd\b)))|[{''.join(_TYPESET)}]")


@dataclass
class Statement:
    """`names` holds what a faulty line may have set. Its `node` is None, unless it is part of an if."""

    node: Node | None
    place: Place
    body: list["Statement"] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text()
    return Lark(grammar, start=["line", "expr"], parser="lalr", maybe_placeholders=True)


def child(node: Node, number: int) -> Node:
    found = node.children[number]
    assert isinstance(found, Tree)
    return found


def optional(node: Node, number: int) -> Node | None:
    found = node.children[number] if number < len(node.children) else None
    return found if isinstance(found, Tree) else None


def word(node: Node, number: int = 0) -> str:
    """A token's text, or "" where an optional one is absent."""
    return str(node.children[number] or "")


def whole(digits: str) -> int:
    if len(digits) > 9:
        raise Wrong(f"{digits[:12]} is past the limit of 999999999 for a number. Use a smaller one.")
    return int(digits)


def expression(text: str) -> Node:
    return _parse(text.strip(), "expr")


def template(text: str) -> Node:
    """Text with {holes}, as a tree of text tokens and hole(expression, format) nodes."""
    parts: list[Token | Node] = []
    for piece in _PIECE.findall(text):
        if piece in ("{", "}"):
            raise Wrong(f"a '{piece}' has no partner. Write {piece * 2} to show the brace itself.")
        if piece[0] == "{" and piece != "{{":
            found = _FORMAT.fullmatch(piece[1:-1])
            assert found
            parts.append(Tree("hole", [expression(found[1]), Token("FORMAT", found[2] or "")]))
        else:
            before = str(parts.pop()) if parts and isinstance(parts[-1], Token) else ""
            parts.append(Token("TEXT", before + (piece[0] if piece in ("{{", "}}") else piece)))
    return Tree("template", parts)


def steps(text: str, start: Place, report: Callable[[str, Place], None]) -> list[Statement]:
    """Parse indented lines into blocks. A faulty line is reported, and the others still count."""
    lines = text.rstrip().expandtabs(4).split("\n")
    if len(lines) > MAX_LINES:
        raise Wrong(f"these steps are over the limit of {MAX_LINES} lines. Split the action.", start)
    top: list[Statement] = []
    opened: list[tuple[int, list[Statement]]] = []
    for number, line in enumerate(lines, start.line):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        place, indent = Place(start.file, number), len(line) - len(line.lstrip())
        while len(opened) > 1 and indent < opened[-1][0]:
            opened.pop()
        opened = opened or [(indent, top)]
        depth, block = opened[-1]
        if indent > depth and _opens(block[-1]):
            block = block[-1].body
            opened.append((indent, block))
        elif indent != depth:
            report(
                "this line's indent matches no line above. Line it up with the steps it belongs to.", place
            )
        if len(opened) > MAX_NESTING:
            raise Wrong(f"blocks go past the nesting limit of {MAX_NESTING}. Use elif, or a table.", place)
        try:
            block.append(_statement(_parse(line.strip(), "line"), place))
        except Wrong as wrong:
            report(wrong.message, place)
            block.append(_stand_in(_bare(line).strip(), place))
    return top


def _stand_in(bare: str, place: Place) -> Statement:
    """Keep as much of a faulty line as spares the lines around it from further complaints."""
    names = set(re.findall(r"(\w+)(?:\s*=(?!=)| in )", bare))
    found = re.match(r"(?:(if)|(elif|else ?if)|else)\b(?!\s*=)", bare, re.IGNORECASE)
    if not found:
        return Statement(None, place, names=names)
    kind = "if_" if found[1] else "elif_" if found[2] else "else_"
    inline = re.search(r"(?::|\bthen\b)\s*(\w+)", bare)
    leaves = inline and inline[1].lower() in ("stop", "refuse")
    body = [Statement(Tree("leave", []) if leaves else None, place, names=names)] if inline else []
    return Statement(Tree(kind, [Tree("faulty", [])]), place, body, names)


def walk(block: list[Statement]) -> Iterator[Statement]:
    for statement in block:
        yield statement
        yield from walk(statement.body)


def _opens(statement: Statement) -> bool:
    return not statement.body and (statement.node is None or statement.node.data in BLOCKS)


def _statement(node: Node, place: Place) -> Statement:
    if node.data in _SAYINGS:
        node.children[-1] = template(word(node, -1)[1:-1])
    if node.data not in BLOCKS:
        return Statement(node, place)
    inline = node.children.pop()
    return Statement(node, place, [_statement(inline, place)] if isinstance(inline, Tree) else [])


def _parse(text: str, start: str) -> Node:
    if len(text) > MAX_LINE:
        raise Wrong(f"this line is over the limit of {MAX_LINE} characters. Split it.")
    if hint := hints.unclear(_bare(text)):
        raise Wrong(hint)
    plain = text
    for found in reversed(list(_LOOSE.finditer(_bare(text)))):
        plain = plain[: found.start()] + _TYPESET.get(found[0], "") + plain[found.end() :]
    try:
        node = _parser().parse(plain, start=start)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        rest = "" if ended else plain[error.pos_in_stream :]
        raise Wrong(hints.explain(plain, _bare(plain), rest, step=start == "line")) from None
    level = [node]
    for _ in range(MAX_TERMS):
        for each in level:
            each.data = str(each.data)  # Lark leaves a Token here, which is slow to compare.
        level = [part for each in level for part in each.children if isinstance(part, Tree)]
    if level:
        raise Wrong(f"this expression goes past the nesting limit of {MAX_TERMS}. Split it over two lines.")
    return node


def _bare(text: str) -> str:
    return _STRING.sub(lambda found: '"' + " " * (len(found[0]) - 2) + '"', text).split("#")[0]
