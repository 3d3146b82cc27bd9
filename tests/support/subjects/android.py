"""STAND-INS for Android's ways on AArch64: tagged heap pointers, and libc++ in the namespace `__ndk1`.

No registry has the NDK. So the C library is glibc, and Debian's libc++ is renamed, in its headers and its symbols.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from support.harness.caching import build_once, once
from support.harness.paths import FIXTURES, USER_CACHE
from support.harness.processes import output_of
from support.harness.programs import compile_object
from support.obtain import debian, libcxx, other_protobufs
from support.obtain.machines import AARCH64, SUITE
from support.obtain.protobuf_releases import SYSTEM, CrossRelease, Release, obtain


@dataclass(frozen=True)
class _Tagged(CrossRelease):
    def link_flags(self, lite: bool) -> tuple[str, ...]:
        return (_allocator(), *super().link_flags(lite))


@dataclass(frozen=True)
class _TaggedWithNdkLibrary(CrossRelease):
    @property
    def compile_flags(self) -> tuple[str, ...]:
        return ("-std=c++17", *ndk_flags())

    def link_flags(self, lite: bool) -> tuple[str, ...]:
        return (str(other_protobufs.built("ndk", ndk_flags())), *ndk_link_flags())


def tagged() -> Release:
    return _Tagged(obtain(SYSTEM).version)


def tagged_with_ndk_library() -> Release:
    return _TaggedWithNdkLibrary(obtain(SYSTEM).version, compiler="clang")


def ndk_flags() -> tuple[str, ...]:
    return (*AARCH64.flags, "-nostdinc++", "-isystem", str(_renamed_libcxx()), "-isystem", str(libcxx.headers()))


def ndk_link_flags() -> tuple[str, ...]:
    library = _renamed_libcxx() / "libc++.a"
    return (*AARCH64.link_flags, "-fuse-ld=lld", "-nostdlib++", _allocator(), str(library), "-pthread")


def _allocator() -> str:
    return str(compile_object("gcc", FIXTURES / "machines/tagged_heap.cc", AARCH64.flags))


@once
def _renamed_libcxx() -> Path:
    tree = debian.packages(SUITE, "libc++-19-dev", with_dependencies=False, architecture=AARCH64.architecture)
    llvm = tree.root / "usr/lib/llvm-19"

    def rename(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        site = (llvm / "include/c++/v1/__config_site").read_text()
        (folder / "__config_site").write_text(site.replace("ABI_NAMESPACE __1", "ABI_NAMESPACE __ndk1"))
        symbols = set(output_of(["llvm-nm-19", "--just-symbol-name", llvm / "lib/libc++.a"]).split())
        names = [f"{each} {each.replace('St3__1', 'St6__ndk1')}\n" for each in sorted(symbols) if "St3__1" in each]
        (folder / "names").write_text("".join(names))
        output_of(["llvm-objcopy-19", "--redefine-syms=names", llvm / "lib/libc++.a", "libc++.a"], folder)

    return build_once(USER_CACHE / f"ndk-libc++-{tree.root.name[-8:]}", rename)
