"""Chooses the tests of a tier, a part or a protobuf release, and decides what a missing download or tool means."""

import signal

import pytest

# This must come first, or the assertions of the modules below would not explain their failures.
pytest.register_assert_rewrite("support", "natvis")

from support.harness.parts import PARTS, Traits, release_of  # noqa: E402
from support.obtain import protobuf_releases  # noqa: E402
from support.obtain.unavailable import UnavailableError  # noqa: E402


def pytest_sessionstart():
    # A shell starts a background job with Ctrl-C ignored. Programs would inherit that, and tests of it would hang.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption(
        "--protobuf",
        default=protobuf_releases.SYSTEM,
        metavar="VERSIONS",
        help="protobuf releases to test, separated by commas: versions, 'system' (the default), 'all', "
        "or the path of a folder that protobuf is installed in",
    )
    parser.addoption("--full", action="store_true", help="also run the slow tests, which are marked 'full'")
    parser.addoption("--windbg", action="store_true", help="run only the tests on WinDbg's engine, which is downloaded")
    parser.addoption("--part", choices=PARTS, help="of the tests that the other options select, run only this part")
    parser.addoption("--damage", type=int, default=1, metavar="N", help="try N times as many seeded corruptions")
    parser.addoption(
        "--fail-unavailable", action="store_true", help="fail, rather than skip, a test that lacks a download or a tool"
    )


def pytest_collection_modifyitems(config, items):
    """Leaves out what belongs to another tier or part. Unlike `-m`, this combines with a choice of the user's."""
    part = config.getoption("part")

    def belongs(item):
        if bool(item.get_closest_marker("windbg")) != config.getoption("windbg"):
            return False
        if item.get_closest_marker("full") and not config.getoption("full"):
            return False
        only = item.get_closest_marker("only_releases")
        if only is not None and release_of(item) not in only.args and "/" not in release_of(item):
            return False
        return part is None or PARTS[part](Traits.of(item))

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def pytest_generate_tests(metafunc):
    if "release" in metafunc.fixturenames:
        is_of_stored = metafunc.definition.get_closest_marker("every_stored_release") is not None
        names = protobuf_releases.select(metafunc.config.getoption("protobuf"), is_of_stored)
        parameters = [pytest.param(name, marks=pytest.mark.per_release) for name in names]
        metafunc.parametrize("release", parameters, indirect=True)


@pytest.fixture
def release(request):
    return protobuf_releases.obtain(request.param)


@pytest.fixture
def damage_factor(request):
    return request.config.getoption("damage")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Reports a test that lacked something as skipped, whether a fixture or the test itself found that out."""
    report = yield
    if call.excinfo and call.excinfo.errisinstance(UnavailableError) and not item.config.getoption("fail_unavailable"):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1] + 1, f"Skipped: {call.excinfo.value}")
    return report
