"""Which protobuf release a shared library's names stand for."""

import pytest

from dbgviz_runtime.verification.releases import declared_release, is_protobuf, library_release


@pytest.mark.parametrize(
    ("soname", "file_name", "expected"),
    [
        ("libprotobuf.so.17", "libprotobuf.so.17.0.0", (6, None)),
        ("libprotobuf.so.23", "libprotobuf.so.23.0.4", (12, 4)),
        ("libprotobuf.so.23.4.0", "libprotobuf.so.23.4.0", (23, 4)),
        ("libprotobuf.so.31", "libprotobuf.so.31.0.3", (20, 3)),
        ("libprotobuf-lite.so.31.1.0", "libprotobuf-lite.so.31.1.0", (31, 1)),
        ("libprotobuf.so.32", "libprotobuf.so.3.21.12.0", (21, 12)),
        ("libprotobuf.so.32", "libprotobuf-a1b2.so", (21, None)),
        ("libprotobuf.so", "libprotobuf.so", None),
        ("libprotobuf-c.so.1", "libprotobuf-c.so.1.0.0", None),
    ],
)
def test_release_is_read_from_the_names(soname, file_name, expected):
    assert library_release(soname, file_name) == expected


@pytest.mark.parametrize(
    ("version", "expected"),
    [((3, 21, 12, 0), (21, 12)), ((6, 33, 1, 0), (33, 1)), ((33, 1, 0, 0), (33, 1)), ((0, 0, 0, 0), None), ((), None)],
)
def test_release_is_read_from_a_dlls_version(version, expected):
    assert declared_release(version) == expected


def test_protobufs_dlls_are_known_by_their_names():
    names = ["libprotobuf.dll", "libprotobufd.dll", "libprotobuf-lite.dll", "libprotoc.dll", "libprotobuf-c.dll"]
    assert list(filter(is_protobuf, names)) == names[:3]
