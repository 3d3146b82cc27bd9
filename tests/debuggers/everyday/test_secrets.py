"""Hidden fields stay out of what the debugger shows by itself, and a core's data stays as private as the core."""

import json
import re
import shutil
import stat
from xml.etree import ElementTree

import pytest

from support.harness.debuggers import ON_CORES, core_of, observe
from support.harness.transcripts import settings, transcript
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.reports import reports_of, schema_pool
from support.subjects.everyday import SOURCES, service, service_visualizers

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("everyday")]

SHOW = {"gdb": "p *request", "lldb": "v -P1 request"}


@pytest.mark.only_releases("4.25.3", "6.33.5", "7.35.1")
@pytest.mark.also_in_ci("7.35.1")
@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_debug_redact_hides_a_field_unasked(setting, release):
    show = SHOW[setting.debugger]
    commands = (show, "viz text request", "viz text request --redact", "viz redact off", show)
    hidden, whole, redacted, _, shown = transcript(setting, service(release), service_visualizers(release), commands)
    assert ("password = [REDACTED]" in hidden, "hunter2" in hidden) == (True, False)
    assert redacted == whole.replace("hunter2", "[REDACTED]") != whole
    assert 'password = "hunter2"' in shown


@pytest.mark.only_releases("4.25.3", "6.33.5", "7.35.1")
@pytest.mark.also_in_ci("7.35.1")
def test_natvis_hides_it_too(release):
    natvis = ElementTree.parse(service_visualizers(release) / "visualizers.natvis")
    assert {each.text for each in natvis.iter() if each.get("Name") == "password"} == {'"[REDACTED]",sb'}


@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_named_fields_are_hidden_everywhere_but_in_viz(setting, tmp_path):
    commands = (
        "viz redact password bank.Item.sku limits",
        SHOW[setting.debugger],
        "viz json request",
        "viz json request --redact",
        f"viz save request {tmp_path}/request.binpb --redact",
        "viz redact pasword",
        "p request->_impl_",
    )
    _, shown, whole, redacted, _, typo, raw = transcript(setting, service(), service_visualizers(), commands)
    assert not re.search("hunter2|A-1|500", shown)
    assert shown.count("[REDACTED]") == 6  # The Any holds an item too.
    assert json.loads(whole)["password"] == "hunter2"
    assert json.loads(redacted)["detail"]["sku"] == "[REDACTED]"
    assert typo.endswith("did you mean password?\nHidden: fields with debug_redact, password, bank.Item.sku, limits.")
    assert ("password_ = " in raw, "hunter2" in raw) == (True, False)

    pool = schema_pool(obtain(SYSTEM), SOURCES / "service.proto")
    expected = reports_of(service()).message("request", pool)
    expected.password = "[REDACTED]"
    expected.ClearField("limits")
    for item in expected.items:
        item.sku = "[REDACTED]"
    expected.detail.value = expected.items[0].SerializeToString()
    assert type(expected).FromString((tmp_path / "request.binpb").read_bytes()) == expected


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_a_pane_does_not_show_a_secret_as_the_bytes_of_an_any(setting, tmp_path):
    script = "printers.py" if setting.debugger == "gdb" else "formatters.py"
    hide = (
        "gdb.execute('viz redact sku')" if setting.debugger == "gdb" else "    debugger.HandleCommand('viz redact sku')"
    )
    (tmp_path / script).write_text(f"{(service_visualizers() / script).read_text()}{hide}\n")
    shown = observe(setting, service(), tmp_path, ("request",)).shown["request"]
    [detail] = [child for child in shown.children if child.name == "detail"]
    assert {child.name: child.text for child in detail.children}["value"] == "[REDACTED]"
    assert "A-1" not in repr(shown)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644], ids=oct)
@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_a_saved_file_is_no_more_readable_than_the_core(setting, mode, tmp_path):
    core, new, old = shutil.copy(core_of(service()), tmp_path / "core"), tmp_path / "new.pb", tmp_path / "old.pb"
    core.chmod(mode)
    old.touch()
    old.chmod(0o644)
    observe(setting, service(), service_visualizers(), (), (f"viz save request {new}", f"viz save request {old}"), core)
    assert old.read_bytes() == new.read_bytes() != b""
    assert stat.S_IMODE(new.stat().st_mode) & ~mode == 0
    assert stat.S_IMODE(old.stat().st_mode) == (0o644 if mode == 0o644 else 0o600)
