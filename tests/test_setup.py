"""How ./dev installs packages, against stand-ins for apt and dpkg."""

import os

from support.harness.paths import ROOT
from support.harness.processes import describe, run

STAND_INS = {
    "sudo": 'exec "$@"',
    "dpkg-query": 'case "$*" in *present) echo installed ;; *) exit 1 ;; esac',
    "apt-get": """
        case "$*" in
          *--simulate*conflicting*) echo 'Remv libolder [14]' ;;
          *--simulate*) ;;
          install*) echo "$*" >>installations ;;
        esac""",
}


def require_packages(folder, names):
    """The result, and the arguments of each installation."""
    for name, script in STAND_INS.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    (folder / "installations").touch()
    command = ["bash", "-euo", "pipefail", "-c", f'source "$0"; require_packages {names}', ROOT / "scripts/setup.sh"]
    result = run(command, folder, {"PATH": f"{folder}:{os.environ['PATH']}"})
    return result, [line.split() for line in (folder / "installations").read_text().splitlines()]


def test_only_missing_packages_are_installed_and_apt_may_remove_none(tmp_path):
    result, (arguments,) = require_packages(tmp_path, "present absent")
    assert result.returncode == 0, describe(result)
    assert [word for word in arguments if not word.startswith("-")] == ["install", "absent"]
    assert "--no-remove" in arguments


def test_a_package_that_would_be_removed_is_named_and_nothing_is_installed(tmp_path):
    result, installations = require_packages(tmp_path, "absent conflicting")
    assert (result.returncode, installations) == (1, [])
    assert "apt would remove: libolder" in result.stderr
