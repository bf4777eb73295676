"""Trains `encoder.safetensors` in a folder that `softpedal train --export` has filled."""

import argparse
import json
import random
from pathlib import Path

import examples
import finetune
import pretrained
import torch
import views
from bert import Bert
from examples import Example
from safetensors.torch import save_file
from sequences import DEVICE, Sequences
from shrink import shrink

WIDTH = 256
INNER = 512
LAYERS = 4
SAMPLE_TEXTS = 1200
SAMPLE_TOKENS = range(16, 40)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("--model", required=True, help="the pretrained model to shrink")
    add("--say", type=float, default=0, help="the least share of teach.py's views in a label")
    add("--epochs", type=int, default=2)
    add("--rate", type=float, default=6e-4)
    add("--token-rate", type=float, default=0.012, help="for the embeddings, which have unit size")
    add("--alpha", type=float, default=0, help="weight of the masked-language loss")
    add("--unfreezing", type=float, default=0, help="share of the run spent thawing")
    add("--decay", type=float, default=1, help="factor on the rate, per layer down")
    return parser.parse_args()


def starting_model(name: str, folder: Path, taught: list[Example]) -> Bert:
    starts = json.loads((folder / "starts.json").read_bytes())
    wide = pretrained.load(name, starts, LAYERS).to(DEVICE)
    fitting = [one.ids for one in taught if len(one.ids) in SAMPLE_TOKENS]
    sample = Sequences(random.choices(fitting, k=SAMPLE_TEXTS))
    with DEVICE:
        model: Bert = shrink(wide, WIDTH, INNER, sample.ids.long(), sample.mask)
    return model


def main() -> None:
    args = arguments()
    random.seed(1)
    torch.manual_seed(1)
    taught, held_out = examples.read(args.folder)
    if args.say:
        taught += examples.read_spliced(args.folder)
        taught = views.apply(taught, views.read(args.folder), args.say)
    model = starting_model(args.model, args.folder, taught)
    schedule = finetune.Schedule(
        args.epochs, args.rate, args.token_rate, args.alpha, args.unfreezing, args.decay
    )
    finetune.train(model, taught, schedule)
    heads = {"heads": torch.tensor([float(model.shape.heads)])}
    save_file(model.state_dict() | heads, args.folder / "encoder.safetensors")
    examples.report(
        held_out, Sequences([one.ids for one in held_out]).predict(model)[:, 0].tolist()
    )


if __name__ == "__main__":
    main()
