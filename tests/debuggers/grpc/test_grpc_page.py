"""Replays docs/libraries/grpc.md."""

import pytest

from support.checks.pages import assert_replays
from support.harness.debuggers import Setting
from support.harness.tool import in_shell
from support.obtain.protobuf_releases import SYSTEM
from support.oracles.pages import examples
from support.subjects.grpc_service import contexts, generated_code

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("grpc views")]


def test_the_page_shows_what_is_printed(tmp_path):
    generating, session = examples("docs/libraries/grpc.md")
    (tmp_path / "gen").symlink_to(generated_code(SYSTEM))
    in_shell(generating, tmp_path)
    assert_replays([session], contexts(SYSTEM)[0], tmp_path / "viz", setting=Setting("gdb", on_core=True))
