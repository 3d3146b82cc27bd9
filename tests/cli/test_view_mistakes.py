"""Where and how a mistake in a view is reported."""

import pytest

from dbgviz_runtime.tensors.element_types import ELEMENT_TYPES
from support.harness.tool import dbgviz

CLASSES = "struct Box { int count_; };\nstruct Bag { int weight_; };\nstruct Handle;\nstruct Empty {};\n"
HEALTHY = '[[view]]\ntype = "Bag"\nsummary = "{weight_}"\n'
SPELLINGS = {
    "one line": 'valid = "count_ > 0 && cuont_ < 9"',
    "multi-line": 'valid = """\ncount_ > 0 &&\n   cuont_ < 9"""',
    "from the first line": "valid = '''count_ > 0 &&\n\tcuont_ < 9'''",
    "just after the quotes": 'valid = """cuont_ < 9"""',
    "continued": 'valid = """count_ > 0 \\\n\n     && cuont_ < 9"""',
    "escapes": r'summary = "\"\u00e9\U0001F600\" \\ {cuont_}"',
    "no escapes": r"summary = '\u00e9\ {cuont_}'",
    "wide characters": 'item = [{ name = "größe", value = "1" }, { name = "b", value = "1 + cuont_" }]',
    "multi-line summary": 'summary = """\nbox "é"\nof {count_} or {1 + cuont_:hex}"""',
    "in a let": 'let.n = """\n  2 *\n  cuont_"""\nsummary = "{n}"',
}


def generate(folder, views, **sources):
    sources = sources or {"classes": CLASSES}
    for name, text in sources.items():
        (folder / f"{name}.cc").write_text(text)
    (folder / "v.toml").write_bytes(views.encode())
    return dbgviz("generate", *(f"{name}.cc" for name in sources), "--views", "v.toml", "-o", "out", cwd=folder)


def place_of(word, text):
    before = text.lstrip("\ufeff").partition(word)[0].split("\n")
    return f"v.toml:{len(before)}:{len(before[-1]) + 1}"


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["unix", "windows"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_misspelt_member_is_pointed_at(tmp_path, spelling, saved):
    views = saved(f'[[view]]\ntype = "Box"\n{SPELLINGS[spelling]}\n')
    result = generate(tmp_path, views)
    assert result.returncode == 2
    assert result.stderr.startswith(f"{place_of('cuont_', views)}: error: ")
    assert "did you mean 'count_'?" in result.stderr


@pytest.mark.parametrize(
    ("line", "culprit"),
    [
        ('valid = """\ncount_ >\n  @"""', "@"),
        ('valid = """\ncount_ >\n  )"""', ")"),
        ('summary = """\n\\"a\n {count_:hxe}"""', "hxe"),
        ('summary = """\na\n {count_"""', "{"),
    ],
)
def test_bad_syntax_is_pointed_at(tmp_path, line, culprit):
    views = f'[[view]]\ntype = "Box"\n{line}\n'
    assert generate(tmp_path, views).stderr.startswith(f"{place_of(culprit, views)}: error: ")


def test_every_misfit_of_every_input_is_reported_once(tmp_path):
    views = '[[view]]\ntype = "Box"\nsummary = "{cuont_}"\n[[view]]\ntype = "Late"\nsummary = "{huor}"\n'
    result = generate(tmp_path, views + HEALTHY, first=CLASSES, second=CLASSES + "struct Late { int hour; };")
    assert result.returncode == 2
    places = [line.partition(": ")[0] for line in result.stderr.splitlines() if line.startswith("v.toml")]
    assert places == [place_of("cuont_", views), place_of("huor", views)]
    assert not (tmp_path / "out").exists()


def test_a_built_in_view_that_does_not_fit_only_warns(tmp_path):
    stand_in = "namespace gsl { template <class T> struct span { T odd; }; }\nstruct Bag { gsl::span<int> weight_; };"
    result = generate(tmp_path, HEALTHY, classes=stand_in)
    assert result.returncode == 0
    assert result.stderr.startswith("<built-in>/")
    assert ": warning: " in result.stderr


@pytest.mark.parametrize(
    ("applies", "culprit", "cause"),
    [
        ("sizeof(count_) == 4 && cuont_", "cuont_", "did you mean 'count_'?"),
        ("count_ > 0", "count_ >", "is not a constant"),
        ("sizeof(count_) == 3", "sizeof", "is false"),
    ],
)
def test_a_view_that_never_applies_says_why(tmp_path, applies, culprit, cause):
    views = f'[[view]]\ntype = "Box"\napplies = "{applies}"\nsummary = "box"\n{HEALTHY}'
    result = generate(tmp_path, views)
    assert result.returncode == 0
    assert result.stderr.startswith(f"{place_of(culprit, views)}: warning: ")
    assert cause in result.stderr


@pytest.mark.parametrize("handle", ["Handle", "Empty"])
def test_a_handle_that_no_input_defines_fails_the_run(tmp_path, handle):
    result = generate(tmp_path, f'[[view]]\ntype = "{handle}"\nsummary = "{{id_}}"\n{HEALTHY}')
    assert result.returncode == 2
    assert "add the header that defines it" in result.stderr


LINKED = "namespace app { struct Link { int n; Link *next, *p; int size() const; }; }\n" + CLASSES


def assert_refused_at(folder, line, culprit, cause):
    views = f'[[view]]\ntype = "app::Link"\n{line}\n'
    result = generate(folder, views, classes=LINKED)
    assert result.returncode == 2
    assert result.stderr.startswith(f"{place_of(culprit, views)}: error: ")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("line", "culprit", "cause"),
    [
        ('chain = { first = "p", next = "next ", element = "$node->n" }', 'next "', "start it from '$node'"),
        ('tree = { root = "p", left = "nullptr", right = "this->p", element = "1" }', "this", "start it from '$node'"),
        ('array = { count = "n", element = "p[i]" }', "i]", "did you mean '$i'?"),
        ('summary = "{size()}"', "()", "views cannot run code"),
        ('summary = "{next->size()}"', "()", "views cannot run code"),
    ],
)
def test_habits_of_cpp_and_natvis_are_explained(tmp_path, line, culprit, cause):
    assert_refused_at(tmp_path, line, culprit, cause)


@pytest.mark.parametrize(
    ("line", "culprit", "cause"),
    [
        ('graph = { operations = "n + 1" }', "n + 1", "'operations' takes an object, a pointer or a container"),
        ('tensor = { shape = "n", entries = { when = "p", value = "(long)p" } }', "(long)", "is a number ('long')"),
        ('tensor = { shape = "n", data = "p", type = "float" }', '"float', "there is no element type 'float'"),
    ],
)
def test_a_role_entry_of_the_wrong_kind_is_pointed_at(tmp_path, line, culprit, cause):
    assert_refused_at(tmp_path, line, culprit, cause)


def test_the_element_types_that_a_view_may_name_are_the_runtimes(tmp_path):
    result = generate(tmp_path, '[[view]]\ntype = "Box"\ntensor.type = "odd"')
    assert set(result.stderr.partition("use one of: ")[2].strip().split(", ")) == set(ELEMENT_TYPES)


def test_a_name_without_its_namespace_gets_the_whole_one(tmp_path):
    result = generate(tmp_path, f'[[view]]\ntype = "Link"\n{HEALTHY}', classes=LINKED)
    assert "did you mean 'app::Link'?" in result.stderr


def test_a_view_that_an_earlier_one_hides_names_it(tmp_path):
    result = generate(tmp_path, HEALTHY + HEALTHY)
    assert result.returncode == 0
    assert result.stderr.startswith(
        "v.toml:4:1: warning: this view is used for no type: Bag takes the one at v.toml:1:1"
    )


def test_a_natvis_layout_that_does_not_fit_is_pointed_at(tmp_path):
    views = '[[view]]\ntype = "Box"\n[[view.natvis_layout]]\nsummary = "{cuont_}"\n'
    result = generate(tmp_path, views)
    assert result.returncode == 2
    assert result.stderr.startswith(f"{place_of('cuont_', views)}: error: ")
