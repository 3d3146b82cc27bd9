"""A host that loads plug-ins, each with its own version of one schema."""

import shutil

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES, ROOT
from support.harness.processes import output_of
from support.harness.programs import Program, compile_object, link, objcopy
from support.harness.tool import visualizers

SOURCES = FIXTURES / "staleness"
VERSIONS = {
    "first": lambda text: text,
    "swapped": lambda text: text.replace("width = 1", "height = 1").replace("height = 2", "width = 2"),
    "grown": lambda text: text.replace("  int32 width", "  string name = 3;\n  int32 width"),
}


@once
def code(release, version, lite):
    schema = VERSIONS[version]((SOURCES / "config.proto").read_text())

    def build(out):
        (out / "config.proto").write_text(schema)
        shutil.copy(SOURCES / "plugin.cc", out)
        output_of([release.protoc, f"--cpp_out={'lite:' if lite else ''}.", "config.proto"], out)

    return cached("config", [repr(release), schema, str(lite), SOURCES / "plugin.cc"], build)


def files_for(release, version, lite=True):
    return visualizers(code(release, version, lite) / "config.pb.h", "--", *release.compile_flags)


def plugin(release, version, *, lite=True, debug_info=True, embeds=False):
    folder, flags = code(release, version, lite), [*release.compile_flags, "-fPIC"]
    objects = [compile_object("gcc", folder / name, flags) for name in ("plugin.cc", "config.pb.cc")]
    objects = objects if debug_info else [objcopy(each, "--strip-debug") for each in objects]
    if embeds:
        printers = files_for(release, version) / "printers.py"

        def embed(out):
            definitions = (f"-DPRINTERS={printers}", "-DSYMBOL=dbgviz_printers_of_plugin", "-DOUTPUT=embedded.cc")
            output_of(["cmake", *definitions, "-P", ROOT / "cmake/package/WriteEmbedding.cmake"], out)
            output_of(["g++", "-fPIC", "-c", "embedded.cc"], out)

        objects.append(
            cached("embedded", [printers, ROOT / "cmake/package/embedded_printers.cc.in"], embed) / "embedded.o"
        )
    return link("gcc", f"lib{version}.so", objects, ["-shared", *release.link_flags(lite)])


def host(*plugins, flags=()):
    main = compile_object("gcc", SOURCES / "host.cc", ["-std=c++17", *flags])
    return Program(link("gcc", "host", [main], []), tuple(map(str, plugins)))
