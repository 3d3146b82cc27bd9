"""Every example in the Markdown files is taken by some test, or is listed here with the reason why none can run it."""

import ast

from support.harness.paths import PAGES, ROOT
from support.oracles import pages

UNTESTED = "it needs what is not here, and its page says that it was not run"
OF_THE_SUITE = "it runs the tests, or rewrites the checkout"
NO_EXAMPLE = "it is a diagram or an outline"
NOT_REPLAYED = {
    ("docs/guide/building.md", 'cmake -B build -G "Visual Studio'): UNTESTED,
    ("docs/guide/building.md", "bazel build"): UNTESTED,
    ("docs/guide/installing.md", "vcpkg install"): UNTESTED,
    ("docs/guide/installing.md", "brew install"): UNTESTED,
    ("docs/guide/natvis.md", '"visualizerFile"'): UNTESTED,
    ("docs/libraries/cldnn.md", "cd openvino"): UNTESTED,
    ("docs/libraries/onnxruntime.md", "git clone"): UNTESTED,
    ("README.md", "./dev demo"): OF_THE_SUITE,
    ("CONTRIBUTING.md", "./dev build"): OF_THE_SUITE,
    ("docs/guide/installing.md", "./dev build --windows"): "the part `windows` starts with it",
    ("docs/guide/visual-studio.md", "./dev build --windows"): "the part `windows` starts with it",
    ("docs/internals/testing.md", "./dev "): OF_THE_SUITE,
    ("docs/internals/universal.md", "./dev store"): OF_THE_SUITE,
    ("tests/compatibility/a8214e1/README.md", "git clone"): OF_THE_SUITE,
    ("docs/internals/architecture.md", "headers + flags"): NO_EXAMPLE,
    ("docs/internals/catalog.md", "load_runtime("): NO_EXAMPLE,
}


def taken_by(source):
    taken = set()
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("example", "examples"):
            page, *starts = map(ast.literal_eval, call.args)
            options = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
            taken |= {(page, text) for text in pages.examples(page, *starts, **options)}
    return taken


def test_each_example_is_replayed_or_excused():
    names = [str(page.relative_to(ROOT)) for page in PAGES if "```" in page.read_text()]
    present = {(name, text) for name in names for text in pages.examples(name)}
    excused = {(page, text) for page, start in NOT_REPLAYED for text in pages.examples(page, start)}
    sources = [file.read_text() for file in (ROOT / "tests").rglob("*.py") if file.name != "pages.py"]
    taken = set().union(*map(taken_by, sources))
    assert sorted(present - taken - excused) == []
    assert sorted(taken & excused) == []
