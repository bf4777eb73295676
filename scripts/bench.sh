# shellcheck shell=bash
# What `./build.sh bench` needs beyond the build.

# The peers are made once, in Python. PYTHON may name one that has the requirements already.
need_peers() {
  local peers=$SOFTPEDAL_CACHE/peers python=${PYTHON:-$SOFTPEDAL_CACHE/python/bin/python}
  need_system fasttext fasttext
  [[ -f $peers/toxic-bert/model.onnx ]] && return
  say 'download MiniLM and toxic-bert, once'
  if [[ -z ${PYTHON:-} ]]; then
    python3 -m venv "$SOFTPEDAL_CACHE/python"
    "$python" -m pip install --quiet --requirement benches/peers/requirements.txt
  fi
  "$python" benches/peers/prepare.py "$peers"
}

bench() {
  need_browsers
  need_peers
  compile_wasm softpedal-stages relaxed target/bench/stages
  tsx benches/main.ts "$@"
}
