"""Scores texts with unitary/toxic-bert, the English teacher and the peer to beat.

Reads JSON Lines with a `text` field and appends `{text, logits}` to the output for each text
that is not there yet, so that a stopped run goes on where it was. It passes over training
examples that ask for no teacher.
"""

import argparse
import json
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "unitary/toxic-bert"
MAX_TOKENS = 256
BATCH = 16
# Texts are sorted by length within a chunk, to spare padding.
CHUNK = 2048


def read_texts(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as lines:
        return [row["text"] for row in map(json.loads, lines) if row.get("teacher") != 0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("scores", type=Path)
    args = parser.parse_args()

    args.scores.touch()
    done = set(read_texts(args.scores))
    texts = [text for text in dict.fromkeys(read_texts(args.texts)) if text not in done]
    if not texts:
        return
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL).to(torch.bfloat16).eval()
    # The last step stays in float32: bfloat16 logits would tie, which blurs a ranking.
    head = model.classifier.float()
    with args.scores.open("a", encoding="utf-8") as out, torch.inference_mode():
        for start in range(0, len(texts), CHUNK):
            chunk = texts[start : start + CHUNK]
            ids = tokenizer(chunk, truncation=True, max_length=MAX_TOKENS)["input_ids"]
            order = sorted(range(len(chunk)), key=lambda i: len(ids[i]))
            for first in range(0, len(order), BATCH):
                rows = order[first : first + BATCH]
                batch = tokenizer.pad({"input_ids": [ids[i] for i in rows]}, return_tensors="pt")
                logits = head(model.bert(**batch).pooler_output.float())
                for row, values in zip(rows, logits.tolist(), strict=True):
                    out.write(json.dumps({"text": chunk[row], "logits": values}) + "\n")
            out.flush()
            print(f"{start + len(chunk)} of {len(texts)}", flush=True)


if __name__ == "__main__":
    main()
