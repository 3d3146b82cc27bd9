"""Debian's protobuf on each processor and standard library other than this machine's, by name."""

from __future__ import annotations

from functools import partial

import pytest

from support.obtain import other_protobufs
from support.obtain.machines import MACHINES
from support.obtain.protobuf_releases import Release, release_for
from support.subjects import android
from support.subjects.sink import Build, sink_build

TAGGED, ANDROID = "aarch64-tagged", "aarch64-tagged-ndk"
RELEASES = {
    **{machine.name: partial(release_for, machine) for machine in MACHINES},
    TAGGED: android.tagged,
    ANDROID: android.tagged_with_ndk_library,
    **{name: partial(other_protobufs.release_with, name) for name in (other_protobufs.LIBCXX, other_protobufs.OLD_ABI)},
}


def on_platforms(*names: str, in_ci: tuple[str, ...] = ("aarch64", TAGGED)) -> pytest.MarkDecorator:
    """Parametrizes a test by the name of a `platform`."""

    def marks(name: str) -> list[pytest.MarkDecorator]:
        group = pytest.mark.xdist_group("aarch64" if name == TAGGED else name)  # They share their objects.
        return [pytest.mark.full, group, *[pytest.mark.also_in_ci] * (name in in_ci)]

    return pytest.mark.parametrize("platform", [pytest.param(name, marks=marks(name)) for name in names or RELEASES])


def release_of(platform: str) -> Release:
    return RELEASES[platform]()


def sink_on(platform: str, lite: bool = False) -> Build:
    return sink_build(release_of(platform), lite)
