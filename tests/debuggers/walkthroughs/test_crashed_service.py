"""Replays docs/guide/a-crashed-service.md on a new crash, in which only addresses and threads are others."""

import re
import shlex

import pytest

from support.harness.debuggers import ON_CORES, observe
from support.harness.programs import Program
from support.harness.tool import dbgviz, in_shell, universal_files
from support.oracles.pages import assert_reads_as, example, examples, exchanges_in
from support.subjects.grpc_service import crash

VARYING = r"(?<=@0x)\w+|(?<=\+0x)\w+|(?<=\(id )\d+|(?<=seen in frames )[\d, ]+|(?<=Thread )\d+|thread-\S+"

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("grpc crash")]


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_the_page_shows_what_is_printed(setting):
    crashed, [(command, shown), *in_debugger] = crash(), exchanges_in(*examples("docs/guide/a-crashed-service.md"))
    folder = crashed.core.parent
    report = dbgviz(*shlex.split(command)[1:], "--debugger", setting.debugger, cwd=folder).stdout
    assert_reads_as(shown, report, VARYING)
    on_page, real = (re.search(r"shop.Order@0x\w+", each)[0] for each in (shown, report))
    commands = tuple(each.replace(on_page, real).replace(" order-", f" {folder}/order-") for each, _ in in_debugger)
    replies = observe(setting, Program(crashed.server), universal_files(), (), commands, crashed.core).replies
    assert len(commands) == 4
    for each, (_, expected) in zip(commands, in_debugger):
        assert_reads_as(expected, replies[each], VARYING)


def test_the_references_command(tmp_path):
    for file in (crash().server, crash().core):
        (tmp_path / file.name).symlink_to(file)
    in_shell(example("docs/reference/command-line.md", "dbgviz core"), tmp_path)
    assert len(list(tmp_path.glob("requests/*shop.Order*.binpb"))) == len(crash().sent)
