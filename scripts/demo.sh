#!/usr/bin/env bash
# Shows a node of a real ONNX model in GDB, without and with generated printers, then hunts a NaN in a core
# file as docs/guide/finding-a-nan.md does. Run by ./dev demo.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

out=build/demo
model=/usr/share/libonnx-testdata/data/pytorch-converted/test_Conv2d/model.onnx
hunted_model=/usr/share/libonnx-testdata/data/pytorch-operator/test_operator_conv/model.onnx

show_and_run() {
  echo "\$ $*"
  "$@"
}

quiet_gdb() {
  gdb -batch -nx -iex 'set debuginfod enabled off' -iex 'set disable-randomization off' "$@"
}

# Runs the arguments before -- as GDB's own, and each one after it as a command. Prints only the commands' exchange.
transcript() {
  local command arguments=()
  while [[ $1 != -- ]]; do
    arguments+=("$1")
    shift
  done
  for command in "${@:2}"; do
    arguments+=(-ex "echo (gdb) $command\\n" -ex "$command")
  done
  quiet_gdb "${arguments[@]}" | sed -n '/^(gdb) /,$p'
}

gdb_session() {
  transcript "$out/onnx_model" -ex 'break fixture::stop_here' -ex "run $model >/dev/null" -ex up -- "$@"
}

mkdir -p "$out"
echo
show_and_run g++ -g -DONNX_API= cpp_fixtures/onnx/onnx_model.cc -lonnx_proto -lprotobuf -o "$out/onnx_model"
show_and_run build/dbgviz generate /usr/include/onnx/onnx-ml.pb.h -o "$out" -- -DONNX_API=

printf '\nBefore:\n'
gdb_session 'p *node'
printf '\nAfter:\n'
gdb_session "source $out/printers.py" 'p *node'

printf '\nA model optimiser aborts on a NaN and leaves a core file. Where is the NaN?\n'
show_and_run g++ -g -DONNX_API= cpp_fixtures/onnx/nan_hunt.cc -lonnx_proto -lprotobuf -o "$out/nan_hunt"
quiet_gdb -ex "run $hunted_model" -ex "gcore $out/core" "$out/nan_hunt" >"$out/gcore.log" 2>&1 ||
  { cat "$out/gcore.log" >&2 && exit 1; }
echo "\$ gdb -x $out/printers.py $out/nan_hunt $out/core"
mapfile -t hunt < <(sed -n '/^## A NaN that arises/q; s/^(gdb) //p' docs/guide/finding-a-nan.md)
transcript -iex 'set print frame-info location' -x "$out/printers.py" "$out/nan_hunt" "$out/core" -- "${hunt[@]}"

printf '\nTo look around yourself (try "p model"):\n'
echo "  gdb -x $out/printers.py -ex 'break fixture::stop_here' -ex 'run $model >/dev/null' -ex up $out/onnx_model"
