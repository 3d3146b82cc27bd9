"""How each natvis engine writes a value, so that one set of expectations serves them all."""

from __future__ import annotations

import math
import re
import struct

import numpy as np
from google.protobuf.descriptor import FieldDescriptor

from support.harness.debuggers import Shown
from support.oracles.message_expectations import _assert_shows_scalar
from support.oracles.tensor_cells import assert_texts

# How Microsoft's C library of 2017 prints what is not finite.
NOT_FINITE = {"1.#INF00": math.inf, "-1.#INF00": -math.inf}


class GdbReading:
    """The project's own walker, which leaves values to GDB."""

    nests_loops = True
    shows_several_collections = True

    def row_name(self, shown):
        return shown.name

    def in_decimal(self, text):
        return text

    def assert_scalar(self, shown, field, value, path):
        _assert_shows_scalar(shown, field, value, path)

    def assert_bytes(self, text, content, path):
        assert text.encode().decode("unicode_escape").encode("latin-1") == b'"' + content + b'"', path

    def assert_elements(self, texts, array, path):
        texts = [re.sub(r"(?<=nan)\(0x[0-9a-f]+\)$", "", text) for text in texts]  # GDB adds a NaN's payload.
        if array.dtype.kind in "OU":
            texts = [text.encode().decode("unicode_escape").encode("latin-1").decode() for text in texts]
        assert_texts(texts, array)


class WindbgReading:
    """WinDbg's engine prints six decimals, unsigned numbers in hexadecimal, and a string up to its first NUL."""

    nests_loops = False  # Under `dx -r`, a loop ends early once the same loop has run for one of its elements.
    shows_several_collections = False

    def row_name(self, shown):
        """The engine wraps the name that a loop gives, and counts some collections in hexadecimal."""
        if shown.name == '["{...}"]':  # As it writes any empty summary.
            return ""
        if shown.name.startswith("[["):
            return shown.name[1:-1]
        if shown.name.startswith('["'):
            return re.sub(r"\\(.)", r"\1", shown.name[2:-2], flags=re.DOTALL)
        return re.sub(r"^\[(0x[\da-f]+)\]$", lambda number: f"[{int(number[1], 16)}]", shown.name)

    def in_decimal(self, text):
        return re.sub(r"(?<![\w\"])0x[\da-f]+\b", lambda number: str(int(number[0], 16)), text)

    def assert_scalar(self, shown: Shown, field, value, path):
        if isinstance(value, (str, bytes)):
            self.assert_bytes(shown.text, value.encode() if isinstance(value, str) else value, path)
        elif isinstance(value, float):
            if field.type == FieldDescriptor.TYPE_FLOAT:
                [value] = struct.unpack("f", struct.pack("f", value))
            assert_float(shown.text, value, path)
        elif isinstance(value, bool):
            assert shown.text == str(value).lower(), path
        else:
            assert int(shown.text, 0) == value, f"{path}: {shown.text}"

    def assert_bytes(self, text, content, path):
        try:
            start = content.partition(b"\0")[0].decode()
        except UnicodeDecodeError:
            assert not text.startswith('"') or "\ufffd" in text, f"{path}: {text}"  # The engine has no text for them.
        else:
            assert text == f'"{start}"', f"{path}: {text}"

    def assert_elements(self, texts, array, path):
        assert len(texts) == array.size, path
        for text, value in zip(texts, array.ravel()):
            if array.dtype.kind in "OU":
                self.assert_bytes(text, value.encode(), path)
            elif "float" in array.dtype.name:
                with np.errstate(invalid="ignore"):  # Signalling NaNs.
                    assert_float(text, float(value), path)
            else:
                assert self.in_decimal(text) == (str(value).lower() if array.dtype.kind == "b" else str(int(value))), (
                    path
                )


def assert_float(text, value, path):
    if math.isnan(value):
        assert re.fullmatch(r"-?1\.#(QNAN|SNAN|IND)0*", text), f"{path}: {text}"
    else:
        shown = NOT_FINITE.get(text) or float(text)
        assert math.isclose(shown, value, rel_tol=1e-6, abs_tol=6e-7), f"{path}: {text} for {value}"
        assert math.copysign(1, shown) == math.copysign(1, value), f"{path}: {text} for {value}"
