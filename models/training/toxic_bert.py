"""Scores texts with unitary/toxic-bert, the English teacher and the peer to beat.

Reads JSON Lines with a `text` field and writes `{text, logits}` for each.
"""

import argparse
import json
from pathlib import Path

import examples
from sequences import DEVICE, Sequences
from torch import Tensor
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "unitary/toxic-bert"
MAX_TOKENS = 256
# It is surer than a crowd is: softened, its doubts still rank the calm texts.
SOFTENING = 0.7


class ToxicBert:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        model = AutoModelForSequenceClassification.from_pretrained(MODEL).to(DEVICE)
        self.body, self.head = model.bert, model.classifier

    def logits(self, texts: list[str]) -> Tensor:
        """The first column is for "toxic"."""
        ids = self.tokenizer(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"]
        return Sequences(ids).predict(
            lambda ids, mask: self.head(self.body(ids, mask).pooler_output.float())
        )

    def views(self, texts: list[str]) -> Tensor:
        """Of our outputs it knows only the first."""
        return SOFTENING * self.logits(texts)[:, :1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("scores", type=Path)
    args = parser.parse_args()
    texts = sorted({row["text"] for row in examples.read_lines(args.texts)})
    peer = ToxicBert()
    peer.body.bfloat16()
    scored = zip(texts, peer.logits(texts).tolist(), strict=True)
    lines = (json.dumps({"text": text, "logits": logits}) + "\n" for text, logits in scored)
    args.scores.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
