"""The manual's shell commands that need only the system's libraries."""

import json
import re
import shutil

import pytest

from support.harness.paths import CONTRIB, FIXTURES, ROOT
from support.harness.processes import output_of
from support.harness.tool import OUTPUT_FILES, at_home, dbgviz, generate, in_shell
from support.oracles.pages import example, examples, exchanges_in


@pytest.fixture
def project(tmp_path):
    (tmp_path / "order.proto").write_text(example("docs/guide/visual-studio.md", "syntax"))
    (tmp_path / "contrib").symlink_to(CONTRIB)
    (tmp_path / "include").symlink_to(FIXTURES / "user_views")
    (tmp_path / "main.cc").write_text("#include <omp.h>\n#include <ring.h>\ndemo::Ring<int> ring(4);\n")
    shutil.copy(FIXTURES / "user_views/ring.toml", tmp_path)
    return tmp_path


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("script", "folder", "covered"),
    [
        (example("docs/libraries/onnx.md", "dbgviz"), "viz", "onnx::ModelProto"),
        (example("docs/libraries/onert.md", "dbgviz"), "viz", "onert::exec::LinearExecutor"),
        (example("docs/reference/command-line.md", "dbgviz generate main.cc"), ".", "demo::Ring<int>"),
        (example("docs/guide/any-program.md", "dbgviz").replace("/opt/protobuf", "/usr"), "viz", "stored=''"),
    ],
    ids=["onnx", "onert", "a compiler", "universal"],
)
def test_generating(script, folder, covered, project):
    in_shell(script, project)
    assert all((project / folder / name).exists() for name in OUTPUT_FILES)
    assert covered in (project / folder / "printers.py").read_text()


def test_checking(project):
    script = example("docs/guide/staleness.md", "dbgviz")
    generate(project / "viz", "order.proto", cwd=project)
    in_shell(script, project)
    (project / "order.proto").write_text((project / "order.proto").read_text().replace("int64 id", "int32 id"))
    assert "shop::Order" in in_shell(f"! {script.strip()} 2>&1", project)


def test_setup(tmp_path):
    [(command, shown)] = exchanges_in(example("docs/reference/command-line.md", "$ dbgviz setup"))
    printed = in_shell(command, tmp_path, **at_home(tmp_path))
    assert printed.replace(str(tmp_path), "/home/you") == shown


def test_the_synopsis_has_only_what_exists():
    for line in example("docs/reference/command-line.md", "dbgviz setup").splitlines():
        offered = re.findall(r"[\w-]+", dbgviz(line.split()[1], "--help").stdout)
        assert set(re.findall(r"(?<=[\[ ])--?\w[\w-]*|(?<=\|)\w+", line)) - set(offered) == set(), line


def test_the_packages_to_build_with_are_those_that_dev_installs():
    asked = in_shell(f'apt-get() {{ echo "${{@:2}}"; }}\n{example("docs/guide/installing.md", "apt-get")}', ROOT)
    assert asked == output_of(["bash", "-c", 'source scripts/setup.sh; echo "${BUILD_PACKAGES[@]}"'], ROOT)


def test_reading_the_stored_catalogs():
    text = in_shell(f"less() {{ cat; }}\n{example('docs/internals/universal.md', 'base64')}", ROOT)
    assert "3.21.12" in [each["package"] for each in json.loads(text.partition("\n")[0])]


def test_the_code_of_an_element(tmp_path):
    (tmp_path / "list.h").write_text("struct List { long count_; int* data_; };\n")
    (tmp_path / "list.toml").write_text('[[view]]\ntype = "List"\narray = { count = "count_", element = "data_[$i]" }')
    [code] = examples("docs/internals/catalog.md", "({u64")
    out = generate(tmp_path / "viz", "list.h", "--views", "list.toml", cwd=tmp_path)
    assert f'"at":"{code.strip()}"' in (out / "printers.py").read_text()
