"""docs/reference/views.md: its examples type-check, and it names every key that the generator accepts."""

import re

import pytest

from natvis.reading import entries
from support.harness.paths import FIXTURES, ROOT
from support.harness.tool import dbgviz, generate

PAGE = (ROOT / "docs/reference/views.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)], ids=["first_layout", "second_layout"])
def test_every_example_fits_its_class(tmp_path, flags):
    (tmp_path / "engine.h").write_text("".join(blocks("cpp")))
    (tmp_path / "views.toml").write_text("\n".join(blocks("toml")))
    inputs = (tmp_path / "engine.h", FIXTURES / "user_views/ring.cc", "--views", tmp_path / "views.toml")
    out = generate(tmp_path / "out", *inputs, "--", "-std=c++17", *flags)
    described = re.findall(r'^type = "([\w:]+)', PAGE, re.MULTILINE)
    assert {name.partition("<")[0] for name in entries(out)} >= set(described) > set()


@pytest.mark.parametrize(
    "line",
    [
        "odd = 1",
        "natvis.msvc.odd = 1",
        *(f"{kind}.odd = 1" for kind in ("inline", "text", "array", "slots", "chain", "tree")),
        *(f'walk = {{ using = "{walk}", odd = 1 }}' for walk in ("btree", "rope")),
    ],
)
def test_every_key_is_documented(tmp_path, line):
    (tmp_path / "v.toml").write_text(f'[[view]]\ntype = "A"\n{line}\n')
    result = dbgviz("generate", FIXTURES / "user_views/ring.h", "--views", "v.toml", "-o", "out", cwd=tmp_path)
    [keys] = re.findall(r"use one of: (.*)", result.stderr)
    quoted = re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE)))
    assert set(keys.split(", ")) - set(quoted) == set()
