"""Every relative link and anchor in the Markdown files resolves, and the manual's index lists every page."""

import re
from collections import Counter
from urllib.parse import unquote, urlsplit

import pytest

from support.harness.paths import PAGES, ROOT

INDEX = ROOT / "docs/README.md"


def prose(page):
    """The page without its fenced blocks."""
    return re.sub(r"^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings. It numbers a repeated one."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    names = Counter(re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings)
    return {f"{name}-{number}" if number else name for name, count in names.items() for number in range(count)}


def links(page):
    """Each relative link as it is written, the path that it leads to, and its anchor."""
    for link in re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`]*`", "", prose(page))):
        parts = urlsplit(link)
        if not parts.scheme:
            yield link, (page.parent / unquote(parts.path or page.name)).resolve(), parts.fragment


def broken_links(page):
    return [
        link
        for link, target, anchor in links(page)
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page):
    assert broken_links(page) == []


def test_the_index_lists_every_page():
    listed = {target for _, target, _ in links(INDEX)}
    assert set(INDEX.parent.rglob("*.md")) - listed == {INDEX}


def test_only_broken_links_are_reported(tmp_path):
    (tmp_path / "other.md").write_text("# GDB's `safe` path\n## Twice\n## Twice\n```sh\n# comment\n```\n")
    sound = ["other.md", "other.md#gdbs-safe-path", "other.md#twice-1", "#top", "https://example.com/a.md"]
    broken = ["gone.md", "other.md#twice-2", "other.md#comment", "#gone"]
    page = tmp_path / "page.md"
    page.write_text("# Top\n`table[0](code)`\n" + "".join(f"[`text`]({link})\n" for link in sound + broken))
    assert broken_links(page) == broken
