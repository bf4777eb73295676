"""Trains the encoder in a folder that `softpedal train --export` has filled.

Writes `encoder.safetensors`, and `lessons.jsonl` with its log-odds for the fast stage to learn.
"""

import argparse
import json
import random
from pathlib import Path

import examples
import finetune
import pretrained
import torch
from safetensors.torch import save_file
from shrink import shrink

WIDTH = 384
INNER = 1024
LAYERS = 3
SAMPLE_TEXTS = 1200
SAMPLE_TOKENS = 48


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", required=True, help="the pretrained model to shrink")
    parser.add_argument("--toxic-bert", type=Path, help="its scores, from toxic_bert.py")
    parser.add_argument("--epochs", type=float, default=2)
    parser.add_argument("--rate", type=float, default=5e-4)
    parser.add_argument("--alpha", type=float, default=0, help="weight of the masked-language loss")
    parser.add_argument(
        "--unfreezing", type=float, default=0, help="share of the run spent thawing"
    )
    parser.add_argument("--decay", type=float, default=1, help="factor on the rate, per layer down")
    parser.add_argument("--trial", action="store_true", help="print the figures and write nothing")
    return parser.parse_args()


def main() -> None:
    args = arguments()
    random.seed(1)
    torch.manual_seed(1)
    rows = examples.read(args.folder)
    if args.toxic_bert:
        examples.learn_from_toxic_bert(rows, args.toxic_bert)
    pieces = json.loads((args.folder / "pieces.json").read_text(encoding="utf-8"))
    teacher = pretrained.load(args.model, [index for _, index in pieces], LAYERS)
    short = [one for one in rows if len(one.ids) <= SAMPLE_TOKENS and not one.held_out]
    sample = examples.batch_of(random.sample(short, SAMPLE_TEXTS))
    model = shrink(teacher, WIDTH, INNER, sample.ids, sample.mask)

    schedule = finetune.Schedule(args.epochs, args.rate, args.alpha, args.unfreezing, args.decay)
    finetune.train(model, rows, schedule)
    finetune.report(model, rows)
    if args.trial:
        return
    lessons = finetune.predict(model, [one for one in rows if not one.held_out])
    with (args.folder / "lessons.jsonl").open("w", encoding="utf-8") as lines:
        for key, logits in lessons.items():
            lines.write(json.dumps({"key": key, "logits": [round(x, 3) for x in logits]}) + "\n")
    heads = {"heads": torch.tensor([float(model.shape.heads)])}
    save_file(model.state_dict() | heads, args.folder / "encoder.safetensors")


if __name__ == "__main__":
    main()
