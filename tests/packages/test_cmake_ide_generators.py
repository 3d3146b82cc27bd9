"""The CMake package under generators that export no compile commands.

Neither Visual Studio nor Xcode runs here. Ninja Multi-Config stands in for them, under their names: the package knows a
generator only by CMAKE_GENERATOR, so it takes the route that it would take there.
"""

import json
import re
import shlex
import shutil

import pytest

from support.harness.cmake_projects import (
    CLANG_CL,
    LLVM,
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
from support.subjects.build_settings import (
    SETTINGS,
    TYPES,
    compiled_sizes,
    copy_project,
    defined,
    differing,
    numbers_in,
    shown_sizes,
)
from support.subjects.undecodable import NO_VIEW, edited_shop

VISUAL_STUDIO = "Visual Studio 17 2022"
OLDEST_CMAKE = "3.27.9"
CONFIGURATIONS = ("Debug", "Release")
OF_WINDOWS = {"_DEBUG", "_DLL", "_WINDLL", "_MBCS", "UNICODE"}
OF_ONE_SOURCE = {"SOURCE_DEFINITION", "SOURCE_OPTION", "SOURCE_FLAGS"}
OF_CONFIGURATION = {"PER_CONFIGURATION", "OPTION", "CONFIGURATION_FLAGS", "CMAKE_INTDIR", "NDEBUG", "__cplusplus"}

pytestmark = pytest.mark.thorough


@pytest.fixture(autouse=True)
def oldest_cmake(monkeypatch):
    use_cmake(OLDEST_CMAKE, monkeypatch)


@pytest.fixture
def settings(tmp_path):
    return copy_project(tmp_path / "my prôject")


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(FIXTURES / "outside_project", tmp_path / "my prôject")


def posing_as(generator, project, stand_in="Ninja Multi-Config"):
    (project / "pose.cmake").write_text(f'set(CMAKE_GENERATOR "{generator}")\n')
    return f"-G{stand_in}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=OFF", f"-DCMAKE_PROJECT_INCLUDE={project}/pose.cmake"


def build_both(project, *options):
    log = build(project, *options) + build(project, configuration="Release")
    assert "warning" not in log.lower(), log
    assert not (project / "my build/compile_commands.json").exists()


def use_only_the_stack(project, more=""):
    (project / "main.cc").write_text('#include "stack.h"\nint main() {}\n')
    (project / "CMakeLists.txt").write_text(
        f"{WITHOUT_PROTOBUF}add_executable(app main.cc)\ndbgviz_add_visualizers(app VIEWS stack.toml)\n{more}\n"
    )


def compiler_under_msbuild(folder, *flags):
    """A stand-in for MSBuild, which gives the compiler flags that are none of CMake's."""
    script = folder / "clang-cl"
    script.write_text(f'#!/bin/sh\nexec {LLVM}/clang-cl {shlex.join(flags)} "$@"\n')
    script.chmod(0o755)
    return f"-DCMAKE_CXX_COMPILER={script}"


@pytest.mark.parametrize("version", [OLDEST_CMAKE, pytest.param("4.4.4", marks=pytest.mark.full)])
def test_each_configuration_gets_the_layout_that_gcc_gives_it(version, settings, monkeypatch):
    use_cmake(version, monkeypatch)
    build_both(settings, *posing_as("Xcode", settings), "-DCMAKE_CXX_FLAGS=-g")
    sizes = {}
    for configuration in CONFIGURATIONS:
        library = settings / "my build" / configuration / "libsettings.so"
        natvis = (settings / "my build/settings++-visualizers" / configuration / "visualizers.natvis").read_text()
        printed = in_gdb(library, "p of_target", "p of_source")
        for name in TYPES:
            sizes[configuration, name] = compiled_sizes(library, name)
            assert shown_sizes(natvis, name) == shown_sizes(printed, name) == sizes[configuration, name]

    assert defined(sizes["Release", "OfTarget"]) == {*SETTINGS} - OF_WINDOWS - OF_ONE_SOURCE - {"__aarch64__"}
    assert differing(sizes["Debug", "OfTarget"], sizes["Release", "OfTarget"]) == OF_CONFIGURATION
    of_source = {*OF_ONE_SOURCE, "RANKED_FOLDER", "FORCED_HEADER", "UNDEFINED_AGAIN"}
    assert differing(sizes["Debug", "OfTarget"], sizes["Debug", "OfSource"]) == of_source


@pytest.mark.parametrize(
    ("of_msbuild", "option", "in_debug", "in_release"),
    [
        (["--target=x86_64-pc-windows-msvc", "/D_MBCS"], "-DUNUSED=", {"_MBCS", "_DLL", "_DEBUG"}, {"_MBCS", "_DLL"}),
        (
            ["--target=i686-pc-windows-msvc", "/D_MBCS"],
            "-DCMAKE_MSVC_RUNTIME_LIBRARY=$<IF:$<CONFIG:Debug>,MultiThreaded,MultiThreadedDebugDLL>",
            {"_MBCS"},
            {"_MBCS", "_DLL", "_DEBUG"},
        ),
        (
            ["--target=aarch64-pc-windows-msvc", "/DUNICODE"],
            "-DCMAKE_CXX_FLAGS=/GS- /Z7 /D _UNICODE",
            {"UNICODE", "_DLL", "_DEBUG", "__aarch64__"},
            {"UNICODE", "_DLL", "__aarch64__"},
        ),
    ],
    ids=["x64", "Win32", "ARM64"],
)
def test_each_pdb_gets_the_layout_that_clang_cl_gives_it(of_msbuild, option, in_debug, in_release, settings):
    # Ninja and Visual Studio quote this character differently, so Ninja cannot stand in.
    edit(settings / "CMakeLists.txt", " $x", "")
    compiler = compiler_under_msbuild(settings, *of_msbuild, "/D_WINDLL")
    build_both(settings, *posing_as(VISUAL_STUDIO, settings), *CLANG_CL, compiler, option)
    for configuration, expected in zip(CONFIGURATIONS, (in_debug, in_release)):
        folder = settings / "my build" / configuration
        for name in TYPES:
            sizes = compiled_sizes(folder / "settings.dll", name)
            assert shown_sizes(embedded_natvis(folder / "settings.pdb"), name) == sizes
            assert defined(sizes) & {*OF_WINDOWS, "__aarch64__"} == {*expected, "_WINDLL"}


def test_the_sources_are_the_same_in_every_configuration_as_xcode_demands(settings):
    """This builds for Windows, because on ELF a source of each configuration embeds the printers."""
    options = [*posing_as("Xcode", settings), *CLANG_CL, "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON"]
    assert configure(settings, *options).returncode == 0
    replies = (settings / "my build/.cmake/api/v1/reply").glob("target-settings*.json")
    debug, *others = ({source["path"] for source in json.loads(file.read_text())["sources"]} for file in replies)
    assert "of_target.cc" in debug
    assert others == [debug, debug]


@pytest.mark.parametrize(("architectures", "expected"), [("arm64", "arm64"), ("arm64 x86_64", "x86_64")])
def test_the_sdk_and_the_architecture_are_those_that_xcode_names(architectures, expected, project, monkeypatch):
    """The variables stand in for Xcode's, on an x86-64 machine. Clang says what the written command means."""
    use_only_the_stack(project)
    compiler = [f"-DCMAKE_CXX_COMPILER={LLVM}/clang++", "-DCMAKE_CXX_COMPILER_TARGET=i386-apple-macos12"]
    options = [*posing_as("Xcode", project), *compiler, "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"]
    assert configure(project, *options).returncode == 0
    (project / "my sdk").mkdir()
    monkeypatch.setenv("SDKROOT", str(project / "my sdk"))
    monkeypatch.setenv("ARCHS", architectures)
    output_of(["ninja", "app-visualizers/Debug/printers.py"], project / "my build")
    database = project / "my build/CMakeFiles/app.dbgviz/Debug/compile_commands.json"
    program, *arguments = json.loads(database.read_text())[0]["arguments"]
    meaning = run([program, "-###", *arguments]).stderr
    assert re.findall(r'"-triple" "(\w+)-apple-macosx12', meaning) == [expected]
    assert f'"-isysroot" "{project}/my sdk"' in meaning


def test_the_build_keeps_each_configurations_printers_right(project):
    def shown(configuration, ticket):
        program = project / "my build" / configuration / "app"
        return in_gdb(program, f"break {STOP}", f"run '{ticket}'", "up", "p ticket", "p stack")

    depths = "-DSTACK_DEPTH=$<IF:$<CONFIG:Debug>,5,9>"
    build_both(project, *posing_as("Xcode", project), depths, "-DCMAKE_CXX_FLAGS_RELEASE=-g")
    for configuration in CONFIGURATIONS:
        output = shown(configuration, 'title: "a"')
        assert '$1 = outside.Ticket = {title = "a"}\n$2 = used=2 = {7, 8}' in output
        assert REGENERATING not in build(project, configuration=configuration)

    edit(project / "ticket.proto", "string title = 1;", "int64 seats = 2;\n  string title = 1;")
    assert REGENERATING in build(project)
    assert '$1 = outside.Ticket = {title = "a", seats = 4}' in shown("Debug", 'title: "a" seats: 4')


def test_only_what_can_change_a_layout_regenerates(project, monkeypatch):
    """The natvis file of a static library must reach the PDB of the program that links it."""
    (project / "library.cc").write_text('#include "stack.h"\nStack stack{{7, 8}, 2};\n')
    (project / "part.cc").write_text("int part;\n")
    (project / "main.cc").write_text("int main() {}\n")
    (project / "CMakeLists.txt").write_text(f"{WITHOUT_PROTOBUF}add_subdirectory(inner)\n")
    (project / "inner").mkdir()
    (project / "inner/CMakeLists.txt").write_text(
        "add_library(part OBJECT ../part.cc)\nadd_library(library STATIC ../library.cc $<TARGET_OBJECTS:part>)\n"
        "target_compile_definitions(library PRIVATE STACK_DEPTH=${STACK_DEPTH})\n"
        "dbgviz_add_visualizers(library VIEWS ../stack.toml OUTPUT_DIRECTORY viz)\n"
        "add_executable(app ../main.cc)\ntarget_link_libraries(app library)\n"
    )
    edit(project / "stack.toml", 'summary = "used={used}"', 'probe.size = "sizeof($Self)"\nsummary = "bytes={size}"')

    def summary():
        natvis = embedded_natvis(project / "my build/inner/Debug/app.pdb")
        label, size = re.search("<DisplayString>(.*?)=(.*?)<", natvis).groups()
        return f"{label}={numbers_in(size)[0]}"

    build(project, *posing_as(VISUAL_STUDIO, project), *CLANG_CL, "-DSTACK_DEPTH=2")
    assert summary() == "bytes=12"
    assert "no work to do" in build(project)
    edit(project / "library.cc", "{7, 8}", "{8, 9}")
    assert REGENERATING not in build(project)
    assert REGENERATING not in build(project, "-DUNRELATED=1")
    assert "no work to do" in build(project)

    edit(project / "stack.toml", "bytes=", "size=")
    build(project)
    assert summary() == "size=12"
    edit(project / "stack.h", "int slots", "short slots")
    build(project)
    assert summary() == "size=8"
    build(project, "-DSTACK_DEPTH=10")
    assert summary() == "size=24"
    edit(project / "library.cc", '#include "', '#undef STACK_DEPTH\n#define STACK_DEPTH 4\n#include "')
    build(project)
    assert summary() == "size=12"
    (project / "my build/inner/viz/Debug/visualizers.natvis").unlink()
    assert REGENERATING in build(project)
    monkeypatch.setenv("INCLUDE", str(project))
    assert REGENERATING in build(project, "-DUNRELATED=2")


def test_a_strict_build_fails_each_time(project):
    edited_shop(project / "gen")
    (project / "main.cc").write_text("int main() {}\n")
    (project / "CMakeLists.txt").write_text(
        f"{WITHOUT_PROTOBUF}add_executable(app main.cc)\ndbgviz_add_visualizers(app INPUTS gen/shop.pb.h ${{HOW}})\n"
    )
    assert NO_VIEW in build(project, *posing_as("Xcode", project))
    assert configure(project, "-DHOW=STRICT").returncode == 0
    for _ in range(2):
        result = run(["ninja"], project / "my build")
        assert result.returncode != 0
        assert "error: dbgviz cannot decode" in result.stdout


@pytest.mark.parametrize(
    ("generator", "setting"),
    [(VISUAL_STUDIO, "VS_USER_PROPS"), ("Xcode", "XCODE_ATTRIBUTE_GCC_PREPROCESSOR_DEFINITIONS")],
)
def test_flags_that_only_the_ide_knows_are_warned_of(generator, setting, project):
    """Ninja would refuse the IDE's variable, so Make stands in."""
    use_only_the_stack(project, f'set_target_properties(app PROPERTIES {setting} x INCLUDE_DIRECTORIES "/$(Platform)")')
    complaint = " ".join(configure(project, *posing_as(generator, project, "Unix Makefiles")).stderr.split())
    assert f"does not see the flags that {setting} adds" in complaint
    assert "cannot expand $(Platform)" in " ".join(run(["make"], project / "my build").stderr.split())


@pytest.mark.full
def test_an_older_cmake_is_told_what_to_do(project, monkeypatch):
    use_cmake("3.20.2", monkeypatch)
    result = configure(project, *posing_as(VISUAL_STUDIO, project))
    assert result.returncode != 0
    assert f"the {VISUAL_STUDIO} generator needs CMake 3.27 or later" in " ".join(result.stderr.split())
    assert REGENERATING in build(project, "-UCMAKE_PROJECT_INCLUDE", "-DSTACK_DEPTH=3")
