"""How each folder of generated/ is made from real headers."""

from __future__ import annotations

from pathlib import Path
from typing import Callable

from support.harness.paths import NEWEST_ONNX_SCHEMA
from support.harness.tool import onnx_visualizers, visualizers
from support.obtain.protobuf_releases import obtain

NEWEST_PROTOBUF = "7.35.1"
FOR_DEBIAN = "onnx-1.12-protobuf-3.21.12"
FOR_NEWEST = f"onnx-1.24-protobuf-{NEWEST_PROTOBUF}"

DROP_INS: dict[str, Callable[[], Path]] = {
    FOR_DEBIAN: onnx_visualizers,
    FOR_NEWEST: lambda: visualizers(NEWEST_ONNX_SCHEMA, "--protoc", obtain(NEWEST_PROTOBUF).protoc),
}
