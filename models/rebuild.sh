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
recipe=models/$job.toml folder=$work/$job

# PYTHON may name one that has the requirements already.
if [[ -z ${PYTHON:-} ]]; then
  PYTHON=$work/python/bin/python
  python3 -m venv $work/python
  "$PYTHON" -m pip install --quiet --requirement models/training/requirements.txt
fi

softpedal() { cargo run --quiet --release --locked --package softpedal-cli -- "$@"; }
step() { "$PYTHON" "models/training/$1.py" "${@:2}"; }

# Prints the folder that holds the pretrained model.
pretrained() {
  step download "$1" "$work/pretrained/$1" >&2
  echo "$work/pretrained/$1"
}

# Takes the pretrained model that the encoder starts from.
export_examples() {
  start=$(pretrained "$1")
  mkdir -p "$folder"
  cp "$start/vocab.txt" "$folder"
  step fetch "$recipe" "$data"
  softpedal train "$recipe" --data "$data" --export "$folder" --output "$folder/fast.pack"
}

# Takes a name, a pretrained model and further options of train_teacher.py.
teacher() { step train_teacher "$folder" "$1" --model "$(pretrained "$2")" "${@:3}"; }

# Takes the arguments of teach.py.
distil() {
  step write_texts "$folder" --writer writer
  step teach "$folder" "$@"
  cargo build --quiet --release --locked --package softpedal-cli --example piece_ids
  step train_encoder "$folder" --model "$start" --piece-ids target/release/examples/piece_ids
  softpedal train "$recipe" --data "$data" --encoder "$folder" --output "models/$job.pack"
}

english() {
  export_examples sentence-transformers/all-MiniLM-L6-v2
  teacher writer FacebookAI/roberta-base --epochs 1 --rate 8e-5 --alpha 0.5
  teacher large FacebookAI/roberta-large
  distil large --toxic-bert
}

german() {
  export_examples deepset/gbert-base
  teacher writer deepset/gbert-base --rate 8e-5 --alpha 0.5
  teacher base deepset/gbert-base --epochs 3 --batch 64 --rate 4e-5
  teacher large FacebookAI/xlm-roberta-large --epochs 3 --batch 96
  distil base large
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
