#!/usr/bin/env bash
# Rebuilds a pack from public data, or prints the figures of docs/models.md.
set -euo pipefail

if (($# != 2)); then
  echo 'usage: models/rebuild.sh en|de|de-permissive|figures DATA_FOLDER' >&2
  exit 2
fi
job=$1 data=$(realpath -m "$2")
cd "$(dirname "$0")/.."
work=target/training

# PYTHON may name one that has the requirements already.
if [[ -z ${PYTHON:-} ]]; then
  PYTHON=$work/python/bin/python
  python3 -m venv $work/python
  "$PYTHON" -m pip install --quiet --requirement models/training/requirements.txt
fi

softpedal() { cargo run --quiet --release --locked --package softpedal-cli -- "$@"; }
step() { "$PYTHON" "models/training/$1.py" "${@:2}"; }

# Takes the pretrained model and further options of train_encoder.py.
rebuild() {
  local recipe=models/$job.toml folder=$work/$job model=$1 options=("${@:2}")
  mkdir -p "$folder"
  step fetch "$recipe" "$data"
  "$PYTHON" -c 'import sys, huggingface_hub as hub
hub.hf_hub_download(sys.argv[1], "vocab.txt", local_dir=sys.argv[2])' "$model" "$folder"
  softpedal train "$recipe" --data "$data" --export "$folder" --output "$folder/fast.pack"
  if [[ $job == en ]]; then
    step toxic_bert "$folder/examples.jsonl" "$folder/toxic-bert.jsonl"
    options+=(--toxic-bert "$folder/toxic-bert.jsonl")
  fi
  step train_encoder "$folder" --model "$model" "${options[@]}"
  softpedal train "$recipe" --data "$data" --encoder "$folder" --output "models/$job.pack"
}

figures() {
  mkdir -p $work
  step fetch models/en.toml "$data"
  step fetch models/de.toml "$data"
  softpedal evaluate models/en.toml --data "$data" --export $work/tests.jsonl
  step toxic_bert $work/tests.jsonl $work/toxic-bert.jsonl
  softpedal evaluate --data "$data" --stages --peer $work/toxic-bert.jsonl
}

case $job in
  en) rebuild sentence-transformers/all-MiniLM-L6-v2 ;;
  de | de-permissive) rebuild deepset/gbert-base --epochs 3 ;;
  figures) figures ;;
  *)
    echo "there is no recipe $job" >&2
    exit 2
    ;;
esac
