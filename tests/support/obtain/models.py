"""Public models from the Hugging Face Hub, kept in the user's cache."""

from __future__ import annotations

import sys
from pathlib import Path

from support.harness.caching import build_once, once
from support.harness.paths import USER_CACHE
from support.harness.processes import describe, run
from support.obtain.unavailable import UnavailableError

_DOWNLOAD = "import sys, huggingface_hub as hub; hub.hf_hub_download(*sys.argv[1:3], local_dir=sys.argv[3])"


@once
def all_minilm() -> Path:
    """A real transformer of 90 MB."""
    name, file = "Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"

    def download(directory: Path) -> None:
        client = directory / "client"
        for command in (
            [sys.executable, "-m", "pip", "install", "--upgrade", "--target", client, "huggingface_hub"],
            [sys.executable, "-c", _DOWNLOAD, name, file, directory],
        ):
            result = run(command, environment={"PYTHONPATH": str(client)})
            if result.returncode != 0:
                raise UnavailableError(f"{name} cannot be downloaded: {describe(result)}")

    return build_once(USER_CACHE / "all-MiniLM-L6-v2", download) / file
