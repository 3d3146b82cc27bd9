"""The tiers of tests: `thorough`, --full, and --protobuf with the `release` fixture that it multiplies."""

import pytest

pytest.register_assert_rewrite("support")

from support.obtain import protobuf_releases  # noqa: E402
from support.obtain.unavailable import UnavailableError  # noqa: E402


def pytest_addoption(parser):
    parser.addoption(
        "--protobuf",
        default=protobuf_releases.SYSTEM,
        metavar="VERSIONS",
        help="protobuf releases to test, separated by commas: versions, 'system' (the default) or 'all'",
    )
    parser.addoption("--full", action="store_true", help="also run the slow tests, which are marked 'full'")


def pytest_collection_modifyitems(config, items):
    """Leaves out what belongs to another tier. Unlike `-m`, this combines with a choice of the user's."""

    def belongs(item):
        if item.get_closest_marker("full") and not config.getoption("full"):
            return False
        only = item.get_closest_marker("only_releases")
        return only is None or item.callspec.params["release"] in only.args

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def pytest_generate_tests(metafunc):
    if "release" in metafunc.fixturenames:
        names = protobuf_releases.select(metafunc.config.getoption("protobuf"))
        parameters = [pytest.param(name, marks=pytest.mark.per_release) for name in names]
        metafunc.parametrize("release", parameters, indirect=True)


@pytest.fixture
def release(request):
    try:
        return protobuf_releases.obtain(request.param)
    except UnavailableError as error:
        pytest.skip(str(error))
