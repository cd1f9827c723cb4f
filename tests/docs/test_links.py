"""Every link, anchor and picture of the manual leads somewhere, and so does each page that the code names."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("hardware/*.md")]


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    without_code = re.sub(r"`[^`]*`", "", prose(page))
    return re.findall(r"\]\(([^):]+)\)", without_code)


def broken(page):
    found = []
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            found.append(link)
    return found


def test_every_link_anchor_and_picture_leads_somewhere():
    assert sum(len(links(page)) for page in PAGES) > 100
    assert [(page.name, link) for page in PAGES for link in broken(page)] == []


def test_a_lost_page_or_heading_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# One, two\n```\n# Code\n```\n[a](#one-two) [b](a.md#code) [`c`](b.md) `[d](#quoted)`\n")
    assert broken(page) == ["a.md#code", "b.md"]


def test_the_readme_leads_to_every_page():
    listed = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/**/*.md")) - listed == set()


def test_each_page_that_the_code_names_exists():
    sources = [path for folder in ("firmware", "host", "tools") for path in (ROOT / folder).rglob("*.py")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []
