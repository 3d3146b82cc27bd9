"""Brings the ready-made files in generated/ up to date, using build/dbgviz.

By default each script gets today's runtime around the catalog that it already holds, which needs no protobuf.
After a change to the generator or to a built-in view, --catalogs generates everything again from the real headers.
"""

from __future__ import annotations

import argparse
import ast
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DBGVIZ = ROOT / "build" / "dbgviz"
UNIVERSAL = "universal"
SCRIPTS = ("printers.py", "formatters.py")


class RefreshError(Exception):
    """Nothing has been written."""


def catalog_span(script: bytes, name: str | Path) -> slice:
    """The catalog is the string arguments of the call that ends the script."""
    try:
        calls = [node for node in ast.walk(ast.parse(script)) if isinstance(node, ast.Call)]
    except SyntaxError as error:
        raise RefreshError(f"{name} is not Python ({error.msg}); restore it, or use --catalogs") from None
    lines = script.splitlines(keepends=True)

    def offset(line: int | None, column: int | None) -> int:
        return sum(map(len, lines[: (line or 1) - 1])) + (column or 0)

    last = max(calls, key=lambda call: offset(call.end_lineno, call.end_col_offset), default=None)
    strings = [argument for argument in last.args if isinstance(argument, ast.Constant)] if last else []
    if not strings:
        raise RefreshError(f"{name} holds no catalog; restore it, or use --catalogs")
    first, final = strings[0], strings[-1]
    return slice(offset(first.lineno, first.col_offset), offset(final.end_lineno, final.end_col_offset))


def todays_scripts() -> dict[str, bytes]:
    """Any header will do, as all that surrounds the catalog is the same in every output."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "plain.h").write_text("struct Plain { int number; };\n")
        (folder / "plain.toml").write_text('[[view]]\ntype = "Plain"\nsummary = "{number}"\n')
        command = [str(DBGVIZ), "generate", "plain.h", "--views", "plain.toml"]
        if not DBGVIZ.exists() or subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL).returncode != 0:
            raise RefreshError(f"{DBGVIZ} cannot generate; run ./dev build")
        return {script: (folder / script).read_bytes() for script in SCRIPTS}


def universal_scripts(generated: Path) -> dict[Path, bytes]:
    """They are what `dbgviz setup` installs."""
    with tempfile.TemporaryDirectory() as home:
        if subprocess.run([DBGVIZ, "setup"], env={"HOME": home}, stdout=subprocess.DEVNULL).returncode != 0:
            raise RefreshError(f"{DBGVIZ} cannot set up; run ./dev build")
        return {generated / UNIVERSAL / name: next(Path(home).rglob(name)).read_bytes() for name in SCRIPTS}


def with_todays_runtime(generated: Path) -> dict[Path, bytes]:
    files = {}
    for name, fresh in todays_scripts().items():
        gap = catalog_span(fresh, name)
        for path in sorted(generated.glob(f"*/{name}")):
            if path.parent.name == UNIVERSAL:
                continue
            stored = path.read_bytes()
            files[path] = fresh[: gap.start] + stored[catalog_span(stored, path)] + fresh[gap.stop :]
    if not files:
        raise RefreshError(f"{generated} has no folder with scripts; use --catalogs")
    return files


def from_real_headers(generated: Path) -> dict[Path, bytes]:
    # Only this mode needs the tests' support code and the packages that it imports.
    sys.path.insert(0, str(ROOT / "tests"))
    from support.obtain.unavailable import UnavailableError
    from support.subjects.drop_ins import DROP_INS

    try:
        return {
            generated / name / path.name: path.read_bytes()
            for name, generate in DROP_INS.items()
            for path in generate().iterdir()
        }
    except UnavailableError as error:
        raise RefreshError(str(error)) from None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--catalogs", action="store_true", help="generate everything again; may download protobuf")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "generated", help="in place of generated/")
    arguments = parser.parse_args()
    try:
        files = (from_real_headers if arguments.catalogs else with_todays_runtime)(arguments.folder)
        files.update(universal_scripts(arguments.folder))
    except RefreshError as error:
        sys.exit(f"error: {error}")
    stale = [path for path in sorted(files) if not path.exists() or path.read_bytes() != files[path]]
    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(files[path])
        print(f"Rewrote {path}")
    if not stale:
        print(f"{arguments.folder} needed no change.")


if __name__ == "__main__":
    main()
