"""Scores texts with unitary/toxic-bert, an English teacher and the peer to beat.

Reads JSON Lines with a `text` field and writes `{text, logits}` for each.
"""

import argparse
from pathlib import Path

import examples
import torch
from sequences import DEVICE, Sequences
from torch import Tensor
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "unitary/toxic-bert"
MAX_TOKENS = 256


class ToxicBert:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        model = AutoModelForSequenceClassification.from_pretrained(MODEL).to(DEVICE)
        self.body, self.head = model.bert.to(torch.bfloat16), model.classifier

    def logits(self, texts: list[str]) -> Tensor:
        """The first column is for "toxic"."""
        return Sequences.of(texts, self.tokenizer, MAX_TOKENS).predict(self.forward)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        logits: Tensor = self.head(self.body(ids, mask).pooler_output.float())
        return logits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("scores", type=Path)
    args = parser.parse_args()
    texts = list(dict.fromkeys(row["text"] for row in examples.read_lines(args.texts)))
    scored = zip(texts, ToxicBert().logits(texts).tolist(), strict=True)
    examples.write_lines(args.scores, ({"text": text, "logits": row} for text, row in scored))


if __name__ == "__main__":
    main()
