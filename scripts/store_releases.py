"""Makes the stored catalogs of protobuf releases, with build/dbgviz and conda-forge's headers.

With versions, it adds or renews those. With none, it renews all that are stored. The word `onnxruntime` stands for the
packaged builds of that library.
"""

from __future__ import annotations

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count

from support.harness.paths import STORED_CATALOGS, STORED_LIBRARIES
from support.obtain.protobuf_releases import stored_text
from support.obtain.unavailable import UnavailableError
from support.subjects import stored_libraries
from support.subjects.stored_catalogs import catalogs_of, decoded, encoded, packed
from support.subjects.stored_libraries import BUILDS

LIBRARY = "onnxruntime"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev store", description=__doc__)
    parser.add_argument("versions", nargs="*", metavar="VERSION", help="as conda-forge has it, such as 7.35.1")
    stored = decoded(stored_text())
    versions = parser.parse_args().versions or [*stored, LIBRARY]
    has_library, versions = LIBRARY in versions, [each for each in versions if each != LIBRARY]
    try:
        with ThreadPoolExecutor(cpu_count()) as pool:
            for version, catalogs in zip(versions, pool.map(catalogs_of, versions)):
                print(f"{version}: {'unchanged' if stored.get(version) == catalogs else 'stored'}", flush=True)
                stored[version] = catalogs
            libraries = dict(zip(BUILDS, pool.map(stored_libraries.catalogs_of, BUILDS))) if has_library else None
    except (UnavailableError, RuntimeError) as error:
        sys.exit(f"error: {error}\nNothing was written.")
    if encoded(stored) != stored_text():  # Another zlib may pack the same text differently.
        STORED_CATALOGS.write_text(packed(encoded(stored)))
    if libraries is not None:
        print(f"{LIBRARY}: {'unchanged' if libraries == stored_libraries.stored() else 'stored'}")
        if libraries != stored_libraries.stored():
            STORED_LIBRARIES.write_text(stored_libraries.file_text(libraries))


if __name__ == "__main__":
    main()
