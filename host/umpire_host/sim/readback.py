"""Reads the text on the panel back from its pixels, so that tests see what a player would."""

from functools import cache

from umpire.ui import dice, font
from umpire.ui.canvas import glyphs, headline

_SIGNS = str.maketrans(
    {font.LEFT: "<", font.RIGHT: ">", font.UP: "^", font.DOWN: "v", font.LOCK: "*", font.BATTERY: "!"}
)
_CHARACTERS = [chr(code) for code in range(font.FIRST, 127) if code != 32]
_DIE_EDGE = tuple(page[0] for page in dice.large(1, True, False))  # Its first column, and its last
Found = tuple[int, int, str]  # The first column, the one after the last, and the text


@cache
def _small() -> dict[bytes, str]:
    return {glyphs(char): char for char in _CHARACTERS}


@cache
def _large() -> dict[int, dict[tuple[bytes, bytes], str]]:
    """Pictures two pages high, by width: large letters, and dice as (3), or [3] when filled."""
    pictures = {headline(ord(char), wide): char for char in _CHARACTERS for wide in (True, False)}
    for face in range(-9, 1001):
        for filled in (False, True):
            for pips in {False, 1 <= face <= 6}:
                top, bottom = dice.large(face, pips, filled)
                pictures[top[:-2], bottom[:-2]] = f"[{face}]" if filled else f"({face})"
    by_width: dict[int, dict[tuple[bytes, bytes], str]] = {}
    for picture, text in sorted(pictures.items(), key=lambda item: -len(item[0][0])):
        by_width.setdefault(len(picture[0]), {})[picture] = text
    return by_width


def read_text(frame: bytes) -> list[str]:
    """Eight lines. Whatever is two pages high stands on the first, and the cursor's line begins with >."""
    if sum(map(int.bit_count, frame)) > 6000:
        frame = bytes(byte ^ 0xFF for byte in frame)
    pages = [bytearray(frame[at : at + 128]) for at in range(0, 1024, 128)] + [bytearray(128)]
    if _has_border(frame):
        _strip_border(pages)
    selected = [number for number in range(8) if pages[number][:2] == b"\xff\xff" and all(pages[number])]
    for number in selected:
        pages[number] = bytearray(byte ^ 0xFF for byte in pages[number])
    lines = []
    for number in range(8):
        found = _take_large(pages[number], pages[number + 1]) + _take_small(bytes(pages[number]))
        lines.append((("> " if number in selected else "") + _join(sorted(found))).translate(_SIGNS))
    return lines


def _has_border(frame: bytes) -> bool:
    return set(frame[::128] + frame[127::128]) == {0xFF}


def _strip_border(pages: list[bytearray]) -> None:
    pages[0][:] = bytes(byte & 0xFE for byte in pages[0])
    pages[7][:] = bytes(byte & 0x7F for byte in pages[7])
    for page in pages:
        page[0] = page[-1] = 0


def _take_large(top: bytearray, bottom: bytearray) -> list[Found]:
    """Find what stands on two pages, and wipe it from both."""
    found: list[Found] = []
    x = 0
    while x < 128 and any(top[x:] + bottom[x:]):
        for width, pictures in _large().items():
            if text := pictures.get((bytes(top[x : x + width]), bytes(bottom[x : x + width]))):
                found.append((x, x + width, text))
                x += width - 1
                break
        else:
            if die := _named(top, bottom, x):
                found.append(die)
                x = die[1] - 1
        x += 1
    # A dot or a dash in small print can look like half of a large sign, so all must be explained.
    rest = [bytearray(top), bytearray(bottom)]
    for start, end, _ in found:
        rest[0][start:end] = rest[1][start:end] = bytes(end - start)
    if (
        not found
        or (any(rest[0] + rest[1]) and not any(len(text) > 1 for _, _, text in found))
        or not any(top)
    ):
        return []
    top[:], bottom[:] = rest
    return found


def _named(top: bytearray, bottom: bytearray, x: int) -> Found | None:
    """A large die with a name on it. What its letters seem to be is drawn again, and compared."""
    if (top[x], bottom[x]) != _DIE_EDGE:
        return None
    columns = list(zip(top[x + 1 :], bottom[x + 1 :], strict=True))
    inside = columns[: columns.index(_DIE_EDGE)] if _DIE_EDGE in columns else []
    for filled in (False, True):
        strip = bytes(((upper | lower << 8) >> 4 & 0xFF) ^ 0xFF * filled for upper, lower in inside)
        name = _join(_take_small(strip.ljust(128, b"\0")))
        upper, lower = (part[:-2] for part in dice.large(name, False, filled))
        if name and top.startswith(upper, x) and bottom.startswith(lower, x):
            return x, x + len(upper), f"[{name}]" if filled else f"({name})"
    return None


def _take_small(page: bytes) -> list[Found]:
    found: list[Found] = []
    page += bytes(6)
    x = 0
    while x < 128:
        if die := _filled(page, x):
            found.append(die)
        elif char := _small().get(page[x : x + 6]):
            found.append((x, x + 6, char))
        else:
            x += 1
            continue
        x = found[-1][1]
    return found


def _filled(page: bytes, x: int) -> Found | None:
    """A small die that reached the number needed."""
    for length in range(1, 5) if page[x] == 0x7E else ():
        end = x + 2 + 6 * length
        inside = bytes(byte ^ 0xFF for byte in page[x + 2 : end])
        digits = [_small().get(inside[at : at + 6], "") for at in range(0, 6 * length, 6)]
        if page[end : end + 2] == b"\x7e\0" and all(digits):
            return x, end + 1, f"[{''.join(digits)}]"
    return None


def _join(found: list[Found]) -> str:
    text, last = "", None
    for start, end, part in found:
        gap = 0 if last is None else start - last
        text += "  " if gap > 18 else " " if gap > 0 and (gap != 2 or part[0] != "(") else ""
        text, last = text + part, end
    return text
