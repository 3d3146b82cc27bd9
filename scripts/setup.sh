# Installs what ./dev needs: Debian packages system-wide, Python tools into .venv. Sourced by ./dev.

# The newest release from 18 on that is installed, or else the one that the tests use.
libclang_package() {
  dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' 'libclang-[0-9][0-9]-dev' 2>/dev/null |
    awk '$1 == "installed" && $2 >= "libclang-18" { newest = $2 } END { print newest ? newest : "libclang-19-dev" }' || true
}

BUILD_PACKAGES=(
  g++ cmake ninja-build "$(libclang_package)"
  libcli11-dev libfmt-dev libpugixml-dev libtomlplusplus-dev nlohmann-json3-dev
)
DEMO_PACKAGES=("${BUILD_PACKAGES[@]}" gdb libprotobuf-dev libonnx-dev libonnx-testdata)
# libc++ is not here, because its releases conflict with each other. The tests unpack it into the user's cache.
TEST_PACKAGES=(
  "${DEMO_PACKAGES[@]}" libgtest-dev python3-venv
  clang-19 clang-tools-19 lld-19 llvm-19 lldb-19 python3-lldb-19 gdbserver gdb-multiarch
  protobuf-compiler libgrpc++-dev protobuf-compiler-grpc libabsl-dev libdnnl-dev ccache graphviz libxml2-utils make zsh fish
)
FULL_TIER_PACKAGES=(libclang-rt-19-dev g++-multilib libmsgsl-dev libhowardhinnant-date-dev libboost-dev)
MINGW_PACKAGES=(g++-mingw-w64-x86-64-posix)
WINDOWS_TEST_PACKAGES=("${MINGW_PACKAGES[@]}" wine wine64 libwine-dev)
PORTABLE_BUILD_PACKAGES=(cmake ninja-build xz-utils)
LINT_PACKAGES=(clang-format-19 clang-tidy-19)

require_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "Not a Debian system, so nothing is installed for you. This step needs the equivalents of: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  local install=(apt-get install --yes --no-install-recommends) removed
  removed=$("${install[@]}" --simulate "${missing[@]}" | awk '$1 == "Remv" { printf " %s", $2 }') || true
  if [[ $removed ]]; then
    echo "Nothing was installed, because apt would remove:$removed" >&2
    echo "./dev never removes a package. If you can do without those, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive "${install[@]}" -qq --no-remove "${missing[@]}"
}

require_python_tools() {
  if [[ ! -x .venv/bin/pip ]]; then
    require_packages python3-venv
    python3 -m venv .venv
  fi
  # Debian's pip is too old to read a dependency group itself.
  local wanted installed=.venv/dev-requirements.txt
  wanted=$(.venv/bin/python -c '
import tomllib
with open("pyproject.toml", "rb") as project:
    print(*tomllib.load(project)["dependency-groups"]["dev"], sep="\n")')
  [[ -f $installed && $(<"$installed") == "$wanted" ]] && return
  echo "Installing into .venv: ${wanted//$'\n'/ }"
  .venv/bin/pip install --quiet --disable-pip-version-check --requirement <(echo "$wanted")
  echo "$wanted" >"$installed"
}
