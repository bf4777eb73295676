"""Writes a teacher's log-odds for a folder's texts to `views.jsonl`. A stopped run goes on."""

import argparse
import json
from pathlib import Path

import examples
import views
from sequences import DEVICE
from teacher import Teacher
from torch import nn
from torch.ao import quantization
from toxic_bert import ToxicBert

SAVED_AT_ONCE = 4000


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("--toxic-bert", action="store_true", help="ask it, and not the folder's `teacher/`")
    add("--skip", nargs="*", default=[], help="sources whose labels stand as they are")
    add("--spliced", type=int, default=0, help="also judge this many of the spliced texts")
    return parser.parse_args()


def quantise(layers: nn.Module) -> None:
    """On a CPU, int8 is 1.7 times as fast as bfloat16."""
    settings = {nn.Linear: quantization.per_channel_dynamic_qconfig}
    quantization.quantize_dynamic(layers, settings, inplace=True)


def main() -> None:
    args = arguments()
    taught, _ = examples.read(args.folder)
    skipped = (examples.VARIANTS, *args.skip)
    asked = [one for one in taught if not one.source.startswith(skipped)]
    asked += examples.read_spliced(args.folder)[: args.spliced]
    teacher = ToxicBert() if args.toxic_bert else Teacher.trained(args.folder / "teacher")
    if DEVICE.type == "cpu":
        quantise(teacher.body.encoder)
    with (args.folder / views.FILE).open("a", encoding="utf-8") as lines:
        known = views.read(args.folder)
        texts = list(dict.fromkeys(one.text for one in asked if one.text not in known))
        for start in range(0, len(texts), SAVED_AT_ONCE):
            some = texts[start : start + SAVED_AT_ONCE]
            pairs = zip(some, teacher.views(some).tolist(), strict=True)
            lines.write("".join(json.dumps({"text": t, "logits": row}) + "\n" for t, row in pairs))
            lines.flush()
            print(f"{start + len(some)} of {len(texts)} texts", flush=True)


if __name__ == "__main__":
    main()
