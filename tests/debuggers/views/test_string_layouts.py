"""Both of libstdc++'s strings: many prebuilt libraries still use the one from before C++11."""

import pytest

from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import reports_of


@pytest.mark.xdist_group("strings")
@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
@pytest.mark.parametrize("abi", [0, 1], ids=["old_abi", "new_abi"])
def test_strings_show_their_text(abi, debugger):
    flags = (f"-D_GLIBCXX_USE_CXX11_ABI={abi}",)
    program = plain_program("user_views/strings.cc", "gcc", flags)
    generated = visualizers(
        FIXTURES / "user_views/strings.cc", "--views", FIXTURES / "user_views/strings.toml", "--", "-std=c++17", *flags
    )
    seen = observe(Setting(debugger, on_core=True), program, generated, ("words",))
    expected = [f'"{text}"' for text in reports_of(program).texts("words")]
    assert [child.text for child in seen.shown["words"].children] == expected
    assert_quiet(seen)
