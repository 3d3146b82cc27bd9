"""The runtime under the oldest Python that it supports. test_debugger_versions.py runs commands under it too."""

import json

import pytest

from support.harness.debuggers import Setting
from support.harness.paths import ROOT
from support.harness.processes import describe, run
from support.obtain.debugger_releases import OLDEST_GDB

TEMPLATES = ROOT / "templates"
# GDB has no `lldb` module, so LLDB's bridge is imported against a mock of it.
IMPORT_ALL = """
import importlib, json, sys, unittest.mock
sys.dont_write_bytecode = True
sys.path.insert(0, {folder!r})
sys.modules["lldb"] = unittest.mock.MagicMock()
imported = [importlib.import_module(name).__name__ for name in {modules!r}]
print(json.dumps([sys.version_info[:2], imported]))
"""

pytestmark = [pytest.mark.full, pytest.mark.also_in_ci]


def test_every_module_of_the_runtime_imports_under_python_3_8(tmp_path):
    files = sorted((TEMPLATES / "dbgviz_runtime").rglob("*.py"))
    modules = [".".join(file.relative_to(TEMPLATES).with_suffix("").parts).removesuffix(".__init__") for file in files]
    assert len(modules) > 100
    script = tmp_path / "import_all.py"
    script.write_text(IMPORT_ALL.format(folder=str(TEMPLATES), modules=modules))
    result = run([*Setting("gdb", on_core=False, version=OLDEST_GDB).launcher, "-x", script])
    assert result.stdout, describe(result)
    assert json.loads(result.stdout) == [[3, 8], modules]
