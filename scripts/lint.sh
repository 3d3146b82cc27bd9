# ./dev lint and ./dev format. Sourced by ./dev.

WINDOWS_ONLY_FIXTURES=(cpp_fixtures/windows/dumper.cc cpp_fixtures/windbg/{engine_client,xmllite_stand_in}.cc)

cpp_files() {
  find generator tests cpp_fixtures contrib -type f \( -name '*.cc' -o -name '*.cpp' -o -name '*.h' \) | sort
}

format() {
  require_packages "${LINT_PACKAGES[@]}"
  require_python_tools
  cpp_files | xargs clang-format-19 -i
  .venv/bin/ruff check --quiet --select I --fix
  .venv/bin/ruff format
}

# Fixtures are built by the tests, not by CMake, so they have no compile commands. Each sees the schemas of its own
# folder, then the shared ones. The system's protoc predates editions, so fixtures include those conditionally.
tidy_fixtures() {
  local out=build/lint-schemas schema standard
  rm -rf "$out"
  for schema in $(find cpp_fixtures -name '*.proto' -exec grep -L '^edition' {} +); do
    mkdir -p "$out/${schema%/*}"
    protoc --proto_path="${schema%/*}" --proto_path=cpp_fixtures/schemas --cpp_out="$out/${schema%/*}" "$schema"
  done
  protoc --proto_path=cpp_fixtures/grpc --plugin="protoc-gen-grpc=$(command -v grpc_cpp_plugin)" \
    --grpc_out="$out/cpp_fixtures/grpc" checkout.proto
  protoc --proto_path=tests/compatibility/a8214e1/messages --cpp_out="$out/cpp_fixtures/bench" ledger.proto
  # The tests make this one in the same way.
  sed 's/^package onnx;/package onnx2trt_onnx;/' .venv/lib/python*/site-packages/onnx/onnx-ml.proto \
    >"$out/renamed.proto"
  protoc --proto_path="$out" --cpp_out="$out/cpp_fixtures/onnx" renamed.proto
  # A stand-in for the benchmark's schema of 1,000 messages, which takes half a minute to parse.
  echo 'syntax = "proto3"; package many; message M999 {
    int64 id = 1; string name = 2; repeated float values = 3; M999 up = 4; repeated M999 down = 5; }' >"$out/many.proto"
  protoc --proto_path="$out" --cpp_out="$out/cpp_fixtures/schemas" many.proto
  cpp_files | grep '^cpp_fixtures/.*\.cc$' | grep -vxF "$(printf '%s\n' "${WINDOWS_ONLY_FIXTURES[@]}")" | while read -r source; do
    standard=$(grep --quiet 'std::span' "$source" && echo c++20 || echo c++17)
    echo "$source -- -isystem $out/${source%/*} -isystem $out/cpp_fixtures/schemas" \
      "-std=$standard" -fno-access-control -Icpp_fixtures -DONNX_API=
  done | xargs -P "$(nproc)" -L 1 clang-tidy-19 --quiet
}

# A build for Linux has no compile commands for these. Clang does not find the C++ headers of Debian's mingw by itself.
tidy_for_windows() {
  local target=x86_64-w64-mingw32 headers
  headers=$("$target-g++-posix" -print-file-name=include/c++)
  clang-tidy-19 --quiet "$@" -- "--target=$target" -std=c++20 -Igenerator -isystem "$headers" -isystem "$headers/$target" \
    -idirafter /usr/include -DPUGIXML_WCHAR_MODE
}

lint() {
  require_packages "${TEST_PACKAGES[@]}" "${LINT_PACKAGES[@]}" "${MINGW_PACKAGES[@]}"
  require_python_tools
  .venv/bin/ruff format --check
  .venv/bin/ruff check
  .venv/bin/mypy
  cpp_files | xargs clang-format-19 --dry-run --Werror
  build_for_tests # clang-tidy needs the compile commands and the sources that the build generates.
  run-clang-tidy-19 -p build -quiet -j "$(nproc)" '^(?!.*/embedded_files.cc$)'
  tidy_for_windows generator/*/*_windows.cc "${WINDOWS_ONLY_FIXTURES[@]}"
  tidy_fixtures
}
