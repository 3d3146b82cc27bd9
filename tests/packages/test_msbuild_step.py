"""The manual's MSBuild target, run by the .NET SDK's MSBuild. Microsoft's C++ targets have a stand-in."""

import os
import re
import shlex

import pytest

from support.harness.cmake_projects import LLVM, edit, embedded_natvis
from support.harness.paths import DBGVIZ
from support.harness.processes import describe, run
from support.obtain.conda import conda_prefix
from support.oracles.pages import examples
from support.subjects.build_settings import compiled_sizes, copy_project, defined, numbers_in, shown_sizes

# What the settings that stand_in.proj gives every configuration mean to the compiler.
SHARED_FLAGS = [
    *("/Iplain", "/Ilinked", "/external:Isystem", "/FIforced.h", "/DOPTION=1", "/DSOURCE_DEFINITION=1"),
    *("/DDEFINITION=char*", r'''/DAWKWARD_DEFINITION="a \"b\" it's;é 5% $x"'''),
]
PADDED_VIEW = '[[view]]\ntype = "Padded"\nsummary = "Padded: {size}"\nprobe.size = "sizeof($Self)"\n'
GENERATING = "Covered "
# On Linux, MSBuild writes each backslash as a slash. This puts back those that come before a quote within a definition.
AS_ON_WINDOWS = rf"""#!/bin/sh
for last; do :; done
sed -i -E '/^.D "/ {{ :again; s|/(\\*".)|\\\1|; t again }}' "${{last#@}}"
exec {shlex.quote(str(DBGVIZ))} "$@"
"""

pytestmark = pytest.mark.full


@pytest.fixture
def project(tmp_path):
    folder = copy_project(tmp_path / "my prôject")
    target = "".join(examples("docs/guide/building.md", language="xml")).replace("order.pb.cc", "of_target.cc")
    (folder / "Directory.Build.targets").write_text(f"<Project>\n{target}</Project>\n")
    edit(folder / "settings.toml", '[[view]]\ntype = "OfSource"', f'{PADDED_VIEW}[[view]]\ntype = "OfSource"')
    edit(folder / "of_target.h", "struct OfTarget", "struct Padded { char first; double second; };\nstruct OfTarget")
    (tmp_path / "cl").symlink_to(f"{LLVM}/clang-cl")  # Microsoft's targets put the compiler on PATH.
    (tmp_path / "dbgviz").write_text(AS_ON_WINDOWS)
    (tmp_path / "dbgviz").chmod(0o755)
    return folder


def msbuild(project, flags="", **properties):
    properties = {"Configuration": "Debug", "Platform": "x64", "Llvm": LLVM, "CompilerFlags": "flags", **properties}
    words = [*SHARED_FLAGS, f"/DPER_CONFIGURATION={properties['Configuration']}", *shlex.split(flags)]
    (project / "flags").write_text("\n".join('"' + re.sub(r'(["\\])', r"\\\1", word) + '"' for word in words))
    environment = {
        "PATH": f"{project.parent}:{os.environ['PATH']}",
        "DOTNET_CLI_HOME": str(project.parent),
        "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
        "DOTNET_NOLOGO": "1",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    }
    dotnet = conda_prefix("dotnet-sdk=10.0.401") / "lib/dotnet/dotnet"
    options = ["-nodeReuse:false", "-verbosity:normal", *(f"-p:{key}={value}" for key, value in properties.items())]
    return run([dotnet, "msbuild", "stand_in.proj", *options], project, environment)


def build(project, flags="", **properties):
    result = msbuild(project, flags, **properties)
    assert result.returncode == 0, describe(result)
    return result.stdout


@pytest.mark.parametrize(
    ("platform", "runtime", "standard", "alignment", "flags", "padded"),
    [
        ("x64", "MultiThreadedDebugDLL", "stdcpp17", "", "/MDd /std:c++17", 16),
        ("x64", "MultiThreadedDLL", "Default", "Default", "/MD", 16),
        ("Win32", "MultiThreadedDebug", "stdcpp20", "1Byte", "-m32 /MTd /std:c++20 /Zp1", 9),
        ("ARM64", "MultiThreaded", "stdcpplatest", "4Bytes", "--target=arm64-windows /MT /std:c++latest /Zp4", 12),
    ],
)
def test_the_pdb_gets_the_layout_that_clang_cl_gives_it(platform, runtime, standard, alignment, flags, padded, project):
    settings = {"RuntimeLibrary": runtime, "LanguageStandard": standard, "StructMemberAlignment": alignment}
    edit(project / "of_target.cc", "using", f'static_assert(sizeof(Padded) == {padded}, "");\nusing')
    build(project, flags, Platform=platform, **settings)
    folder = project / "my build" / platform / "Debug"
    sizes, natvis = compiled_sizes(folder / "of_target.dll", "OfTarget"), embedded_natvis(folder / "of_target.pdb")
    assert shown_sizes(natvis, "OfTarget") == sizes
    assert defined(sizes) >= {"RANKED_FOLDER", "SYSTEM_FOLDER", "LINKED_FOLDER", "FORCED_HEADER", "AWKWARD_DEFINITION"}
    assert numbers_in(re.search("Padded: [^<]*", natvis).group()) == [padded]


def test_the_step_runs_only_after_a_change_and_for_each_configuration(project):
    def assert_embedded(configuration):
        folder = project / "my build/x64" / configuration
        sizes = compiled_sizes(folder / "of_target.dll", "OfTarget")
        assert shown_sizes(embedded_natvis(folder / "of_target.pdb"), "OfTarget") == sizes

    for configuration in ("Debug", "Release"):
        assert GENERATING in build(project, Configuration=configuration)
    (project / "of_source.cc").touch()
    for configuration in ("Debug", "Release"):
        assert GENERATING not in build(project, Configuration=configuration)
        assert_embedded(configuration)
    edit(project / "settings.h", "hash * 31", "hash * 37")
    assert GENERATING in build(project)
    assert_embedded("Debug")
    (project / "Directory.Build.targets").touch()
    assert GENERATING in build(project)
    edit(project / "settings.toml", "Padded: ", "Spaced: ")
    build(project)
    assert "Spaced: " in embedded_natvis(project / "my build/x64/Debug/of_target.pdb")


def test_a_source_that_the_project_lacks_is_an_error(project):
    result = msbuild(project, DbgvizSource="of_target.h")
    assert result.returncode != 0
    assert "DbgvizSource must be spelt as in the project's ClCompile item" in result.stdout
