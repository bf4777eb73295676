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
recipe=models/$job.toml folder=$work/$job start=$work/$job/pretrained

# PYTHON may name one that has the requirements already.
if [[ -z ${PYTHON:-} ]]; then
  PYTHON=$work/python/bin/python
  python3 -m venv $work/python
  "$PYTHON" -m pip install --quiet --requirement models/training/requirements.txt
fi

softpedal() { cargo run --quiet --release --locked --package softpedal-cli -- "$@"; }
step() { "$PYTHON" "models/training/$1.py" "${@:2}"; }

# Takes the pretrained model that the encoder starts from.
export_examples() {
  mkdir -p "$folder"
  step fetch "$recipe" "$data"
  step download "$1" "$start"
  cp "$start/vocab.txt" "$folder"
  softpedal train "$recipe" --data "$data" --export "$folder" --output "$folder/fast.pack"
}

# Takes options of train_encoder.py.
distil() {
  step train_encoder "$folder" --model "$start" "$@"
  softpedal train "$recipe" --data "$data" --encoder "$folder" --output "models/$job.pack"
}

english() {
  export_examples sentence-transformers/all-MiniLM-L6-v2
  # It has learnt the Wikipedia comments by heart, and the made-up texts mend its faults.
  step teach "$folder" --toxic-bert \
    --skip jigsaw-samples context-toxicity contrast hatemoji-build convabuse youtube-spam
  distil --say 0.25
}

german() {
  export_examples deepset/gbert-base
  step train_teacher "$folder" --model "$start"
  rm -f "$folder/views.jsonl"
  step teach "$folder" --skip contrast gahd --spliced 100000
  distil --say 0.5 --epochs 3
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
  en) english ;;
  de | de-permissive) german ;;
  figures) figures ;;
  *)
    echo "there is no recipe $job" >&2
    exit 2
    ;;
esac
