"""A file's bytes as text, whatever program saved it."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

import chardet

from umpire_host.faults import Fault, UmpireError

# What spreadsheets and editors save. A short table is too little text to choose among many more,
# and with DOS's cp850 among them, English from Windows is often taken for that.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257",
    "mac_roman", "koi8_r", "cp932", "gb18030", "big5", "cp949",
)  # fmt: skip


@dataclass
class Decoded:
    """`guessed` says that the bytes are not Unicode, and that nobody named their encoding."""

    text: str
    encoding: str
    guessed: bool

    def warnings(self, file: str, remedy: str = "save it as UTF-8") -> list[Fault]:
        if not self.guessed:
            return []
        # A letter that Windows in the West would read otherwise shows best whether the guess is right.
        letters = {char for char in self.text if not char.isascii()}
        telling = {
            char
            for char in letters
            if char.encode(self.encoding, "ignore") != char.encode("cp1252", "ignore")
        }
        sample = letters and re.search(rf"[!-~]{{0,12}}[{''.join(telling or letters)}]\S{{0,12}}", self.text)
        if not sample:
            return []
        cause = f"the file is not Unicode, and was read as {self.encoding}, which gives '{sample[0]}'"
        return [Fault(f"{cause}. If letters or dashes are wrong, {remedy}.", file, warning=True)]


def read_bytes(path: Path, limit: int) -> bytes:
    """Return a file's bytes, refusing one of more than `limit` before it is read."""
    if not path.is_file():
        cause = "this is a folder or a device, not a file" if path.exists() else "there is no such file"
        raise UmpireError(Fault(f"{cause}. Check the path.", str(path)))
    try:
        size = path.stat().st_size
        data = path.read_bytes() if size <= limit else b""
    except OSError as error:
        raise UmpireError(Fault(f"{error.strerror}. Check the file's permissions.", str(path))) from None
    if max(size, len(data)) > limit:
        message = f"the file is too large: the limit is {limit // 1024:,} KB. Split it into smaller files."
        raise UmpireError(Fault(message, str(path)))
    return data


def read_text(path: Path, limit: int) -> str:
    """Return a text file's content with plain line ends and no byte-order mark."""
    return decode(read_bytes(path, limit), str(path)).text


def decode(data: bytes, file: str, encoding: str | None = None) -> Decoded:
    """Return the text and its encoding, which is found out unless it is given."""
    given = encoding is not None
    if encoding is None:
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
        encoding = codecs.lookup(found["encoding"] or "utf-8").name.replace("ascii", "utf-8")
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, ValueError):
        message = f"'{encoding}' is no encoding. Give one such as utf-8, cp1252 or shift_jis."
        raise UmpireError(Fault(message, file)) from None
    # DOS editors end a file with Ctrl-Z.
    text = re.sub(r"\r\r\n|\r\n?", "\n", text.replace("\ufeff", "").rstrip("\x1a"))
    if "\0" in text or len(re.findall(r"[\x01-\x08\x0e-\x1a]", text)) > 2 + len(text) // 100:
        line = text.count("\n", 0, max(text.find("\0"), 0)) + 1
        cause = "this is a binary file, or text with a NUL or other control characters"
        raise UmpireError(Fault(f"{cause}. Save it as plain text in UTF-8.", file, line))
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = f"byte 0x{data[error.start]:02X} is not {encoding} text"
        raise UmpireError(Fault(f"{cause}. Retype that character, and save as UTF-8.", file, line)) from None
    return Decoded(text, encoding, guessed=not given and not encoding.startswith("utf"))
