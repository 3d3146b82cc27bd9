"""The CMake package under CMake's real Visual Studio generator.

Visual Studio is not here. These tests stand in for MSBuild: they read the project that CMake writes, run its step
under wine, and give its settings to clang-cl. A stand-in for dbgviz.exe prints its arguments, for Linux's dbgviz.
"""

import shutil
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from support.harness.cmake_projects import LLVM, installed
from support.harness.processes import describe, output_of
from support.harness.tool import dbgviz
from support.harness.wine import windows_path, wine
from support.obtain.mingw import toolchain
from support.obtain.windows_cmake import windows_cmake
from support.subjects.build_settings import compiled_sizes, copy_project, defined, shown_sizes

# As MSBuild it answers CMake's one question.
STAND_IN = r"""
#include <cstdio>
int main(int argc, char** argv) {
  std::puts("\nVCTargetsPath=C:\\none");
  for (int n = 1; n < argc; ++n) std::printf("argument %s\n", argv[n]);
}
"""
# What CMake would learn by running Microsoft's compiler.
COMPILER_FACTS = {
    "COMPILER_ID_RUN": "ON",
    "COMPILER_FORCED": "ON",
    "COMPILER_ID": "MSVC",
    "COMPILER_VERSION": "19.40.33811",
    "COMPILER_ARCHITECTURE_ID": "X86",
    "STANDARD_COMPUTED_DEFAULT": "14",
    "EXTENSIONS_COMPUTED_DEFAULT": "OFF",
    "COMPILE_FEATURES": "cxx_std_20",
}
LISTS = {
    "AdditionalIncludeDirectories": "/I",
    "PreprocessorDefinitions": "/D",
    "UndefinePreprocessorDefinitions": "/U",
    "ForcedIncludeFiles": "/FI",
}
SWITCHES = {
    "MultiThreadedDebugDLL": "/MDd",
    "MultiThreadedDLL": "/MD",
    "stdcpp14": "/std:c++14",
    "stdcpp20": "/std:c++20",
    "MultiByte": "/D_MBCS",
    "DynamicLibrary": "/D_WINDLL",
}

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("visual-studio-generator")]
each_configuration = pytest.mark.parametrize("configuration", ["Debug", "Release"])


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    root = tmp_path_factory.mktemp("studio")
    prefix = shutil.copytree(installed(), root / "my tools")
    (root / "stand_in.cc").write_text(STAND_IN)
    stand_in = prefix / "bin/dbgviz.exe"
    output_of(["clang++-19", *toolchain().compile_flags, *toolchain().link_flags, "stand_in.cc", "-o", stand_in], root)
    (prefix / "bin/dbgviz").unlink()
    for name in ("MSBuild/Current/Bin/MSBuild.exe", "VC/Tools/MSVC/14.40/cl.exe"):
        (root / name).parent.mkdir(parents=True)
        shutil.copy(stand_in, root / name)
    (root / "VC/Auxiliary/Build").mkdir(parents=True)
    (root / "VC/Auxiliary/Build/Microsoft.VCToolsVersion.default.txt").write_text("14.40\n")

    variables = {
        **{f"CMAKE_CXX_{name}": value for name, value in COMPILER_FACTS.items()},
        "CMAKE_CXX20_COMPILE_FEATURES": "cxx_std_20",
        "MSVC_CXX_ARCHITECTURE_ID": "X86",
        "CMAKE_CXX_COMPILER": f"Z:{root}/VC/Tools/MSVC/14.40/cl.exe",
        "CMAKE_GENERATOR_INSTANCE": f"Z:{root},version=17.10.0.0",
        "CMAKE_PREFIX_PATH": f"Z:{prefix}",
        "CMAKE_CXX_FLAGS": "/DDEFINITION=overruled",  # Under Ninja, this one would win.
    }
    project = copy_project(root / "my project")
    options = ["-GVisual Studio 17 2022", "-AWin32", *(f"-D{name}={value}" for name, value in variables.items())]
    result = wine([windows_cmake(), "-S", windows_path(project), "-B", "my build", *options], root)
    assert result.returncode == 0, describe(result)
    return root / "my build"


def elements(build, configuration):
    """The project as it is in one configuration."""
    project = ElementTree.parse(build / "settings++.vcxproj").getroot()
    for parent in list(project.iter()):
        parent.tag = parent.tag.partition("}")[2]
        parent[:] = [child for child in parent if f"'{configuration}|" in child.get("Condition", f"'{configuration}|")]
    return project


def on_linux(text):
    return text[2:].replace("\\", "/") if text.startswith("Z:") else text


def compile_as_the_project_says(project, source):
    item = next(item for item in project.iterfind("ItemGroup/ClCompile") if item.get("Include").endswith(source))
    shared = project.find("ItemDefinitionGroup/ClCompile")
    flags = [SWITCHES[element.text] for element in project.iter() if element.text in SWITCHES]
    for name, switch in LISTS.items():
        inherited = shared.findtext(name, "").replace(f"%({name})", "")
        values = item.findtext(name, f"%({name})").replace(f"%({name})", inherited).split(";")
        flags += [switch + on_linux(unquote(value)) for value in values if value]
    _, system_folder, _ = shared.findtext("AdditionalOptions").split('"')
    path = Path(on_linux(item.get("Include")))
    flags += ["/external:I", on_linux(system_folder), "-m32", "/c", "/Foreport.obj"]
    output_of([f"{LLVM}/clang-cl", *flags, "--", path], path.parent)
    return path.with_name("report.obj")


def run_the_step(project, build):
    step = next(step for step in project.iter("CustomBuild") if "visualizers.natvis" in step.findtext("Outputs"))
    (build / "step.bat").write_text(f"@echo off\n{step.findtext('Command')}\n:VCEnd\n".replace("\n", "\r\n"))
    result = wine(["cmd", "/c", "step.bat"], build)
    assert result.returncode == 0, describe(result)
    arguments = [on_linux(line[9:]) for line in result.stdout.splitlines() if line.startswith("argument ")]
    # The database, and the header that CMake forces on each source, name files by their drive.
    for file in (Path(arguments[arguments.index("-p") + 1]), *build.rglob("cmake_pch.hxx")):
        file.write_text(file.read_text().replace("Z:/", "/"))
    result = dbgviz(*arguments)
    assert (result.returncode, result.stderr) == (0, ""), describe(result)
    return Path(on_linux(step.findtext("Outputs").split(";")[-1]))


@each_configuration
def test_the_natvis_has_the_layout_that_the_project_gives(configuration, build):
    project = elements(build, configuration)
    natvis = run_the_step(project, build).read_text()
    for name, source in (("OfTarget", "of_target.cc"), ("OfSource", "of_source.cc")):
        sizes = compiled_sizes(compile_as_the_project_says(project, source), name)
        assert shown_sizes(natvis, name) == sizes
        assert ("_DEBUG" in defined(sizes)) == (configuration == "Debug")


@each_configuration
def test_the_linker_is_given_the_natvis_in_a_way_that_msbuild_passes_on(configuration, build):
    """Microsoft's Link target takes natvis files from Natvis items, and never from the Natvis setting of Link."""
    link = elements(build, configuration).find("ItemDefinitionGroup/Link")
    natvis = f"Z:{build}/settings++-visualizers/{configuration}/visualizers.natvis"
    assert f'"/natvis:{natvis}"' in link.findtext("AdditionalOptions")
    assert link.find("Natvis") is None
