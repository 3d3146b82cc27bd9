"""Outside projects that use the installed CMake package."""

import shutil

import pytest

from support.harness.cmake_projects import (
    CLANG_CL,
    REGENERATING,
    WITHOUT_PROTOBUF,
    build,
    configure,
    edit,
    embedded_natvis,
    in_gdb,
    use_cmake,
)
from support.harness.debuggers import STOP
from support.harness.paths import FIXTURES
from support.harness.processes import output_of, run
from support.harness.tool import at_home, in_shell
from support.oracles.pages import example
from support.subjects.dlpack import DLPACK_STAND_IN
from support.subjects.manual import source_around
from support.subjects.undecodable import NO_VIEW, edited_shop

STACK_USER = '#include "stack.h"\nStack stack{{7, 8}, 2};\nint main() { return stack.used; }\n'

pytestmark = pytest.mark.thorough


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(FIXTURES / "outside_project", tmp_path / "my project")


def shown(project, ticket):
    return in_gdb(project / "my build/app", f"break {STOP}", f"run '{ticket}'", "up", "p ticket", "p stack")


def test_the_manuals_project_and_safe_path(tmp_path):
    project = tmp_path / "src/shop"
    project.mkdir(parents=True)
    opening = "cmake_minimum_required(VERSION 3.20)\nproject(shop CXX)\n"
    (project / "CMakeLists.txt").write_text(opening + example("docs/guide/building.md", "find_package"))
    (project / "order.proto").write_text(example("docs/guide/visual-studio.md", "syntax"))
    shutil.copy(source_around("shop::Order order;\norder.set_id(7);\n", "order.pb.h"), project)
    build(project, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug")
    (tmp_path / ".gdbinit").write_text(example("docs/guide/building.md", "add-auto-load-safe-path"))
    debugging = f"gdb -batch -ex 'break {STOP}' -ex run -ex up -ex 'p order' 'my build/app' 2>&1"
    assert "$1 = shop.Order = {id = 7}" in in_shell(debugging, project, **at_home(tmp_path))


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_the_build_keeps_the_printers_right(generator, project):
    assert REGENERATING in build(project, "-G", generator, "-DCMAKE_BUILD_TYPE=Debug", "-DSTACK_DEPTH=5")
    first = shown(project, 'title: "a"')
    assert '$1 = outside.Ticket = {title = "a"}' in first
    assert "$2 = used=2 = {7, 8}" in first

    assert REGENERATING not in build(project)
    edit(project / "main.cc", "return 1", "return 3")
    assert REGENERATING not in build(project, "-DUNRELATED=1")

    edit(project / "ticket.proto", "string title = 1;", "int64 seats = 2;\n  string title = 1;")
    assert REGENERATING in build(project)
    assert '$1 = outside.Ticket = {title = "a", seats = 4}' in shown(project, 'title: "a" seats: 4')


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles", "Ninja Multi-Config"])
def test_a_library_regenerates_for_a_view_a_header_a_flag_and_a_new_include(generator, project, monkeypatch):
    (project / "library.cc").write_text('#include "stack.h"\nStack stack{{7, 8}, 2};\n')
    (project / "main.cc").write_text("extern struct Stack stack;\nStack* kept = &stack;\nint main() {}\n")
    (project / "CMakeLists.txt").write_text(
        f"{WITHOUT_PROTOBUF}add_library(library STATIC library.cc)\n"
        "target_compile_options(library PRIVATE -g -DSTACK_DEPTH=${STACK_DEPTH})\n"
        "target_precompile_headers(library PRIVATE <cstddef>)\n"
        "dbgviz_add_visualizers(library VIEWS stack.toml OUTPUT_DIRECTORY viz)\n"
        "add_executable(app main.cc)\ntarget_link_libraries(app library)\n"
    )
    monkeypatch.setenv("CCACHE_DIR", str(project / "cache"))
    monkeypatch.setenv("CCACHE_DEPEND", "1")  # This mode sees only the files that the compiler reports.
    build(project, "-G", generator, "-DSTACK_DEPTH=2", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache")
    program = project / "my build" / ("Debug" if "Multi" in generator else "") / "app"

    def stack():
        return in_gdb(program, "starti", "set language c++", "p stack").splitlines()[-1]

    assert stack() == "$1 = used=2 = {7, 8}"
    edit(project / "stack.toml", "used=", "depth=")
    build(project)
    assert stack() == "$1 = depth=2 = {7, 8}"
    edit(project / "stack.h", "int slots", "short slots")
    build(project)
    assert stack() == "$1 = depth=2 = {7, 8}"
    build(project, "-DSTACK_DEPTH=9")
    assert stack() == "$1 = depth=2 = {7, 8}"
    assert REGENERATING not in build(project)
    edit(project / "library.cc", "Stack stack", "#include <cstdint>\nStack stack")
    assert REGENERATING in build(project)


@pytest.mark.full
@pytest.mark.parametrize("strategy", ["SHORT", "FULL"])
@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles", "Ninja Multi-Config"])
def test_cmake_4_finds_each_targets_objects(generator, strategy, project, monkeypatch):
    """Two targets in two folders compile one source with different flags, and each must get its own."""
    use_cmake("4.4.4", monkeypatch)
    (project / "main.cc").write_text(STACK_USER)
    target = (
        "add_executable({0} ${{PROJECT_SOURCE_DIR}}/main.cc)\n"
        "target_compile_options({0} PRIVATE -g -DSTACK_DEPTH={1})\n"
        "dbgviz_add_visualizers({0} VIEWS ${{PROJECT_SOURCE_DIR}}/stack.toml)\n"
    )
    (project / "CMakeLists.txt").write_text(f"{WITHOUT_PROTOBUF}{target.format('app', 3)}add_subdirectory(inner)\n")
    (project / "inner").mkdir()
    (project / "inner/CMakeLists.txt").write_text(target.format("tool", 9))
    build(project, "-G", generator, f"-DCMAKE_INTERMEDIATE_DIR_STRATEGY={strategy}")
    assert (" .o/" in (project / "my build/compile_commands.json").read_text()) == (strategy == "SHORT")
    configuration = "Debug" if "Multi" in generator else ""
    for folder, name in (("", "app"), ("inner", "tool")):
        output = in_gdb(project / "my build" / folder / configuration / name, "starti", "set language c++", "p stack")
        assert output.splitlines()[-1] == "$1 = used=2 = {7, 8}"
    assert REGENERATING not in build(project)
    edit(project / "inner/CMakeLists.txt", "DEPTH=9", "DEPTH=5")
    rebuilt = build(project)
    assert (f"{REGENERATING} tool" in rebuilt, f"{REGENERATING} app" in rebuilt) == (True, False)


@pytest.mark.full
def test_a_program_and_its_shared_library_each_bring_their_printers(project):
    (project / "queue.h").write_text("struct Queue { int waiting; };\n")
    (project / "queue.toml").write_text('[[view]]\ntype = "Queue"\nsummary = "{waiting} waiting"\n')
    (project / "library.cc").write_text('#include "queue.h"\nQueue queue{4};\nint size() { return queue.waiting; }\n')
    (project / "main.cc").write_text(f"{STACK_USER}int size();\nint kept = size();\n")
    (project / "CMakeLists.txt").write_text(
        f"{WITHOUT_PROTOBUF}add_library(library SHARED library.cc)\ndbgviz_add_visualizers(library VIEWS queue.toml)\n"
        "add_executable(app main.cc)\ndbgviz_add_visualizers(app VIEWS stack.toml)\n"
        "target_link_libraries(app library)\n"
    )
    build(project, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug")
    listing = "info pretty-printer global dbgviz"
    output = in_gdb(project / "my build/app", "break main", "run", "p stack", "p queue", "run", "p queue", listing)
    assert "$1 = used=2 = {7, 8}\n$2 = 4 waiting" in output
    assert "$3 = 4 waiting" in output
    assert output.partition("global pretty-printers")[2].count("@") == 2


@pytest.mark.parametrize(
    "declaration",
    [
        "target_sources(app PRIVATE FILE_SET HEADERS BASE_DIRS ${CMAKE_BINARY_DIR} FILES ${late})",
        "set_source_files_properties(main.cc PROPERTIES OBJECT_DEPENDS ${late})",
        "add_library(lib INTERFACE)\ntarget_sources(lib INTERFACE ${late})\ntarget_link_libraries(app lib)",
    ],
    ids=["file-set", "object-depends", "interface-source"],
)
def test_generated_headers_are_made_before_the_scan(declaration, project):
    (project / "main.cc").write_text(STACK_USER.replace("stack.h", "my build/late.h"))
    (project / "CMakeLists.txt").write_text(
        f'{WITHOUT_PROTOBUF}set(late "${{CMAKE_BINARY_DIR}}/late.h")\n'
        "add_custom_command(OUTPUT ${late} COMMAND cp ../stack.h late.h)\n"
        f"add_executable(app main.cc)\ndbgviz_add_visualizers(app VIEWS stack.toml)\n{declaration}\n"
    )
    assert configure(project, "-G", "Ninja").returncode == 0
    assert "Covered 1 type" in output_of(["ninja", "app-visualizers/printers.py"], project / "my build")


def test_a_shipped_view_is_asked_for_by_name(project):
    (project / "main.cc").write_text(f"{DLPACK_STAND_IN}DLTensor tensor;\nint main() {{}}\n")
    (project / "CMakeLists.txt").write_text(
        f"{WITHOUT_PROTOBUF}add_executable(app main.cc)\ndbgviz_add_visualizers(app VIEWS dlpack)\n"
    )
    build(project, "-G", "Ninja")
    assert "dlpack.toml" in (project / "my build/app-visualizers/printers.py").read_text()
    assert REGENERATING not in build(project)


def test_strict_reaches_the_generator(project):
    (project / "main.cc").write_text(STACK_USER)
    (project / "CMakeLists.txt").write_text(
        f"{WITHOUT_PROTOBUF}add_executable(app main.cc)\ndbgviz_add_visualizers(app VIEWS stack.toml STRICT)\n"
    )
    assert configure(project, "-G", "Ninja").returncode == 0
    output = output_of(["ninja", "--verbose", "app-visualizers/printers.py"], project / "my build")
    assert any(" generate " in line and " --strict " in line for line in output.splitlines())
    assert "Covered 1 type" in output


@pytest.mark.parametrize(("option", "severity"), [("", "warning"), ("STRICT", "error")])
def test_what_cannot_be_decoded_fails_only_a_strict_build(option, severity, project):
    edited_shop(project / "gen")
    (project / "main.cc").write_text("int main() {}\n")
    (project / "CMakeLists.txt").write_text(
        f"{WITHOUT_PROTOBUF}add_executable(app main.cc)\ndbgviz_add_visualizers(app INPUTS gen/shop.pb.h {option})\n"
    )
    assert configure(project, "-G", "Ninja").returncode == 0
    result = run(["ninja", "app-visualizers/printers.py"], project / "my build")
    assert (result.returncode != 0) == (option == "STRICT"), result.stdout
    assert any(f"{severity}: dbgviz cannot decode" in line and NO_VIEW in line for line in result.stdout.splitlines())


def test_the_natvis_reaches_the_pdb(project):
    (project / "main.cc").write_text(STACK_USER)
    (project / "CMakeLists.txt").write_text(
        f"{WITHOUT_PROTOBUF}add_executable(app main.cc)\n"
        'dbgviz_add_visualizers(app VIEWS stack.toml OUTPUT_DIRECTORY "one, two")\n'
    )
    build(project, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug", *CLANG_CL)
    assert "<DisplayString>used={used}</DisplayString>" in embedded_natvis(project / "my build/app.pdb")
    edit(project / "stack.toml", "used=", "depth=")
    build(project)
    assert "<DisplayString>depth={used}</DisplayString>" in embedded_natvis(project / "my build/app.pdb")


def test_a_new_include_is_noticed_in_a_source_with_brackets_in_its_name(project):
    (project / "main[1].cc").write_text(STACK_USER)
    (project / "CMakeLists.txt").write_text(
        f"{WITHOUT_PROTOBUF}add_executable(app main[1].cc)\ndbgviz_add_visualizers(app VIEWS stack.toml)\n"
    )
    build(project, "-G", "Ninja")
    edit(project / "main[1].cc", "Stack stack", "#include <cstdint>\nStack stack")
    assert REGENERATING in build(project)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [("app stack.toml", "View files go after VIEWS"), ("other", "there is no such target")],
)
def test_a_wrong_call_is_explained(call, complaint, project):
    text = f"{WITHOUT_PROTOBUF}add_executable(app main.cc)\ndbgviz_add_visualizers({call})\n"
    (project / "CMakeLists.txt").write_text(text)
    result = configure(project)
    assert result.returncode != 0
    assert complaint in " ".join(result.stderr.split())


def test_configuring_without_libclang_says_what_to_install(tmp_path):
    hidden = ["-DCMAKE_FIND_ROOT_PATH=/nowhere", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]
    result = run(["cmake", "-S", FIXTURES.parent, "-B", tmp_path, *hidden])
    assert result.returncode != 0
    assert "apt-get install libclang-19-dev" in result.stderr
    assert "-DLibClang_ROOT=FOLDER" in result.stderr
