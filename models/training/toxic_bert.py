"""Scores texts with unitary/toxic-bert, the English teacher and the peer to beat.

Reads JSON Lines with a `text` field and writes `{text, logits}` for each. Of training examples it
reads only those whose label is a guess.
"""

import argparse
import json
import math
from pathlib import Path

import examples
import torch
from examples import Example
from sequences import DEVICE, Sequences
from torch import Tensor
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "unitary/toxic-bert"
MAX_TOKENS = 256
# It is surer than a crowd is: softened, its doubts still rank the calm texts.
SOFTENING = 0.7
# Its share in a label that is a pure guess, and in one that is none.
MOST_SAY, LEAST_SAY = 0.7, 0.2


def teach(taught: list[Example], scores: Path) -> None:
    """Blends its view into the `hide` labels of the examples that it has scored."""
    logits = {row["text"]: row["logits"][0] for row in examples.read_lines(scores)}
    for one in taught:
        if one.text in logits and (label := one.labels[0]) is not None:
            view = 1 / (1 + math.exp(-SOFTENING * logits[one.text]))
            one.labels[0] = label + max(LEAST_SAY, MOST_SAY * one.doubt) * (view - label)
            one.doubt /= 2


def score(texts: list[str]) -> Tensor:
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL).to(DEVICE)
    body = model.bert.to(torch.bfloat16)
    sequences = Sequences(tokenizer(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"])
    return sequences.predict(
        lambda ids, mask: model.classifier(body(ids, mask).pooler_output.float())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("scores", type=Path)
    args = parser.parse_args()
    rows = examples.read_lines(args.texts)
    texts = sorted({row["text"] for row in rows if row.get("doubt", 1) > examples.GUESS})
    scored = zip(texts, score(texts).tolist(), strict=True)
    lines = (json.dumps({"text": text, "logits": logits}) + "\n" for text, logits in scored)
    args.scores.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
