"""Where things are, in the checkout and on the system."""

import os
from importlib.metadata import distribution
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
DBGVIZ = ROOT / "build" / "dbgviz"
WINDOWS_DBGVIZ = ROOT / "build" / "windows" / "dbgviz.exe"
FIXTURE_CACHE = ROOT / "build" / "fixture-cache"
USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dbgviz"
FIXTURES = ROOT / "cpp_fixtures"
STORED_CATALOGS = ROOT / "templates/universal/stored_catalogs.base64"
STORED_LIBRARIES = ROOT / "templates/universal/stored_libraries.base64"
CONTRIB = ROOT / "contrib"
SCHEMAS = FIXTURES / "schemas"
# Not from the whole checkout, as build folders and virtual environments hold other people's pages.
_FOLDERS = ("bench", "contrib", "cpp_fixtures", "docs", "generated", "generator", "scripts", "templates", "tests")
PAGES = sorted([*ROOT.glob("*.md"), *(page for folder in _FOLDERS for page in (ROOT / folder).rglob("*.md"))])

ONNX_HEADER = Path("/usr/include/onnx/onnx-ml.pb.h")
ONNX_SCHEMA = Path("/usr/include/onnx/onnx.proto")
ONNX_MODELS = Path("/usr/share/libonnx-testdata/data")

ONNX_PACKAGE = Path(str(distribution("onnx").locate_file("onnx")))
NEWEST_ONNX_SCHEMA = ONNX_PACKAGE / "onnx-ml.proto"
