"""A file of any supported format to the blocks in it that may be tables.

Each format's module is imported when a file needs it, since its library is slow to load.
"""

import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path

from umpire_host.faults import Fault, UmpireError
from umpire_host.tables.document import MOST_BYTES, MOST_UNPACKED, Document, Grid, check_size, texts_of
from umpire_host.tables.grid import split_lines, split_under
from umpire_host.tables.line import Line, NamesColumns, clean
from umpire_host.tables.lists import find_lists, has_keys, item_text
from umpire_host.tables.pasted import split_text
from umpire_host.tables.sheets import grids_in, read_sheets
from umpire_host.tables.text import decode, read_bytes

NO_TABLE = "there is no table in this file. Give each row a range, such as 1-2, and then its result."
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNREADABLE = {
    b"%PDF": "this is a PDF. Copy the table from it and paste that into a text file.",
    b"{\\rtf": "this is rich text. Save it as .docx or plain text.",
}
_SIGNS_OF_MARKDOWN = re.compile(r"(?m)^(?:#{1,6} \w[^,;\t\n]*$|[-*+] +[^\W\d]|[ |:]*-[-: ]*\|)")
_AROUND_DATA = re.compile(
    r'\A"?sep=."?$|^```\w*$', re.MULTILINE
)  # From Excel, or copied with a chat's reply.
_SIGNS_OF_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|table)\b", re.IGNORECASE
)


def read_document(
    path: Path, encoding: str | None = None, *, stored: bool = False, is_header: NamesColumns | None = None
) -> Document:
    """Read a file as its program shows it.

    `stored` is for a scenario, whose steps calculate with the cells: a workbook then gives its hidden sheets
    and columns too, and its numbers without rounding or units. With `is_header`, a sheet or a file of
    separated cells is one grid, in which the caller finds its own rows.
    """
    data = read_bytes(path, MOST_BYTES)
    try:
        document = _read(data, path, encoding, stored, is_header)
        # Short rows are filled out to the widest.
        check_size(
            0, sum(len(each.lines) * max(len(line.cells) for line in each.lines) for each in document.grids)
        )
        if not document.grids and not is_header:
            raise UmpireError([*document.warnings, Fault(NO_TABLE)])
    except UmpireError as error:
        raise UmpireError(replace(fault, file=str(path)) for fault in error.faults) from None
    if len(document.grids) == 1:
        document.grids[0].name = document.grids[0].name or path.stem
    return document


def _read(
    data: bytes, path: Path, encoding: str | None, stored: bool, is_header: NamesColumns | None
) -> Document:
    for start, message in _UNREADABLE.items():
        if data.startswith(start):
            raise UmpireError(message)
    if data.startswith((_ZIP, _OLD_OFFICE)):
        try:
            return _read_office(data, str(path), stored, whole=bool(is_header))
        except UmpireError:
            raise
        except Exception:  # A damaged file raises whatever zip, XML or its library's own code does.
            cause = "this file is damaged, has a password, or is not .xlsx, .xls, .ods or .docx"
            raise UmpireError(f"{cause}. Save it as one of those, or as CSV.") from None
    decoded = decode(data, str(path), encoding)
    example = 'encoding = "cp1252" beside file' if stored else "--encoding cp1252"
    warnings = decoded.warnings(str(path), f"save it as UTF-8, or name the right one, as in {example}")
    try:
        document = _read_text(clean(decoded.text), path, is_header)
    except UmpireError as error:
        raise UmpireError(error.faults + warnings) from None
    document.kind += f", {decoded.encoding}"
    document.warnings[:0] = warnings
    return document


def _read_office(data: bytes, file: str, stored: bool, whole: bool) -> Document:
    if data.startswith(_OLD_OFFICE):
        from umpire_host.tables.formats.xls import read_xls

        return read_sheets("Excel 97 workbook", read_xls(data, stored), file, keep_hidden=stored, whole=whole)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            limit = f"the limit is {MOST_UNPACKED // 1024**2} MB unpacked"
            raise UmpireError(f"the file is too large: {limit}. Copy the tables to a new one.")
        parts = archive.namelist()
        is_calc = "mimetype" in parts and b"spreadsheet" in archive.read("mimetype")
    if any(part.startswith("word/") for part in parts):
        from umpire_host.tables.formats.word import read_word

        return read_word(data)
    if is_calc:
        from umpire_host.tables.formats.ods import read_ods

        return read_sheets(
            "OpenDocument spreadsheet", read_ods(data, stored), file, keep_hidden=stored, whole=whole
        )
    from umpire_host.tables.formats.xlsx import read_xlsx

    return read_sheets("Excel workbook", read_xlsx(data, stored), file, keep_hidden=stored, whole=whole)


def _read_text(text: str, path: Path, is_header: NamesColumns | None) -> Document:
    suffix = path.suffix.lower()
    is_data = suffix in (".csv", ".tsv")
    check_size(text.count("\n"), max(map(text.count, ",;\t|")))
    if suffix == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        from umpire_host.tables.formats.foundry import read_foundry

        return read_foundry(text, str(path))
    is_markdown = suffix in (".md", ".markdown")
    if suffix in (".html", ".htm", ".xhtml") or (not is_markdown and _SIGNS_OF_HTML.match(text)):
        from umpire_host.tables.formats.html import read_html

        return read_html(text)
    if suffix == ".toml" or text.lstrip().startswith("<?xml"):
        raise UmpireError(
            "this kind of file is not imported. Paste its tables into a spreadsheet or a text file."
        )
    if is_header and not is_markdown and (lines := split_under(_AROUND_DATA.sub("", text), is_header)):
        return Document("separated text", [Grid("", lines)])
    if is_markdown or (not is_data and _SIGNS_OF_MARKDOWN.search(text)):
        from umpire_host.tables.formats.markdown import read_markdown

        if (document := read_markdown(text)).grids or suffix != ".txt":
            return document
    lines, separator = (split_lines if is_data else split_text)(_AROUND_DATA.sub("", text))
    if separator != "spaces" or has_keys(lines):
        grids = grids_in(lines, "", path.stem)
        return Document(f"text separated by {separator}", grids, texts=[] if is_data else texts_of(lines))
    rows = text.split("\n")
    items = [Line(at, [item_text(row, suffix == ".csv")], typed=True) for at, row in enumerate(rows, 1)]
    return Document("a plain list", find_lists(items, path.stem, is_data))
