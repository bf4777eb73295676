"""Writes the folder's `texts/` again as `lessons/`, with the teachers' mean log-odds."""

import argparse
from collections.abc import Sequence
from itertools import count, takewhile
from pathlib import Path

import examples
import torch
from teacher import Teacher
from torch import Tensor
from toxic_bert import ToxicBert

TOXIC_BERT_SHARE = 0.25
# It is surer than a crowd is.
TOXIC_BERT_SCALE = 0.6


class Staff:
    def __init__(self, teachers: list[Teacher], toxic_bert: ToxicBert | None) -> None:
        self.teachers, self.toxic_bert = teachers, toxic_bert

    def logits(self, texts: list[str], sources: Sequence[str]) -> Tensor:
        logits = torch.stack([one.read(texts).predict(one) for one in self.teachers]).mean(0)
        if self.toxic_bert:
            # The contrast data is there to mend the very faults that toxic-bert has.
            shares = TOXIC_BERT_SHARE * torch.tensor([source != "contrast" for source in sources])
            its_view = TOXIC_BERT_SCALE * self.toxic_bert.logits(texts)[:, 0]
            logits[:, 0] += shares * (its_view - logits[:, 0])
        return logits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("teachers", nargs="+", help="names from train_teacher.py")
    parser.add_argument("--toxic-bert", action="store_true", help="give it a say in hiding")
    args = parser.parse_args()
    teachers = [Teacher.trained(args.folder / name) for name in args.teachers]
    staff = Staff(teachers, ToxicBert() if args.toxic_bert else None)

    _, held_out = examples.read(args.folder)
    logits = staff.logits([one.text for one in held_out], [one.source for one in held_out])
    examples.report("teachers", held_out, logits[:, 0].tolist())
    for path in takewhile(Path.exists, (args.folder / f"texts/{n}.jsonl" for n in count())):
        rows = examples.read_lines(path)
        texts = [row["text"] for row in rows]
        logits = staff.logits(texts, [row["source"] for row in rows]).double().round(decimals=2)
        pairs = zip(texts, logits.tolist(), strict=True)
        lessons = ({"text": text, "logits": row} for text, row in pairs)
        examples.write_lines(args.folder / "lessons" / path.name, lessons)
        print(f"lessons: {path.name}", flush=True)


if __name__ == "__main__":
    main()
