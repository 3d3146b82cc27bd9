"""Keeps slow work from being repeated: within a process, and on disk across processes and runs."""

from __future__ import annotations

import atexit
import fcntl
import functools
import hashlib
import shutil
import tempfile
from pathlib import Path
from typing import Any, Callable, Iterable, TypeVar, cast

from support.harness.paths import FIXTURE_CACHE

Function = TypeVar("Function", bound=Callable[..., Any])


def once(function: Function) -> Function:
    """Remembers failures as well as results, so a broken build is not retried by every test that needs it."""

    @functools.lru_cache(maxsize=None)
    def outcome(*args: Any, **kwargs: Any) -> tuple[Any, Exception | None]:
        try:
            return function(*args, **kwargs), None
        except Exception as error:
            return None, error

    @functools.wraps(function)
    def remembered(*args: Any, **kwargs: Any) -> Any:
        result, error = outcome(*args, **kwargs)
        if error is not None:
            raise error.with_traceback(None)
        return result

    return cast(Function, remembered)


def build_once(directory: Path, build: Callable[[Path], object]) -> Path:
    """Has `build` fill the directory, unless some process already has. A failed attempt is left for inspection."""
    directory.parent.mkdir(parents=True, exist_ok=True)
    finished = directory / ".finished"
    with open(f"{directory}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not finished.exists():
            build(directory)
            finished.touch()
    return directory


def cached(label: str, ingredients: Iterable[str | Path], build: Callable[[Path], object]) -> Path:
    """A directory filled by `build`, reused while the ingredients are the same. A Path stands for its contents."""
    digest = hashlib.sha256()
    for ingredient in ingredients:
        content = ingredient.read_bytes() if isinstance(ingredient, Path) else ingredient.encode()
        digest.update(hashlib.sha256(content).digest())

    def build_in_directory(directory: Path) -> None:
        directory.mkdir(exist_ok=True)
        build(directory)

    return build_once(FIXTURE_CACHE / f"{label}-{digest.hexdigest()[:16]}", build_in_directory)


def scratch_directory() -> Path:
    """A new directory that lasts as long as this process, for what must not outlive a run."""
    directory = tempfile.mkdtemp(prefix="dbgviz-test-")
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    return Path(directory)
