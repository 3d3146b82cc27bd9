"""A stand-in for generated code that dbgviz cannot decode: the shop's headers, edited so that no member moves."""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from support.harness.programs import generated_code
from support.obtain.protobuf_releases import SYSTEM, obtain

NO_VIEW = "no view describes OddString"
ODD_STRING = "struct OddString : ::google::protobuf::internal::ArenaStringPtr {};\n"


def with_odd_strings(header: str, *fields: str) -> str:
    """The fields get a class that no view describes."""
    for field in fields:
        header, count = re.subn(rf"\S+::ArenaStringPtr {field}_;", f"::OddString {field}_;", header)
        assert count == 1, field
    includes = "// @@protoc_insertion_point(includes)\n"
    return header.replace(includes, f"{includes}#ifndef ODD_STRING\n#define ODD_STRING\n{ODD_STRING}#endif\n")


def edited_shop(folder: Path) -> Path:
    """These cannot be decoded: Order's `note` and `voucher`, Shelf's `roomName`, and the whole of Item."""
    shutil.copytree(generated_code(obtain(SYSTEM)), folder, dirs_exist_ok=True)
    shop, inventory = folder / "shop.pb.h", folder / "inventory.pb.h"
    shop.write_text(with_odd_strings(shop.read_text(), "note", "voucher").replace("  // uint32 quantity = 2;\n", ""))
    inventory.write_text(with_odd_strings(inventory.read_text(), "roomname"))
    return shop
