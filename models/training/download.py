"""Downloads a pretrained model from huggingface.co into a folder."""

import argparse
import json
from pathlib import Path

from huggingface_hub import snapshot_download

FILES = ["config.json", "model.safetensors", "tokenizer*.json", "vocab.*", "merges.txt"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    snapshot_download(args.model, local_dir=args.folder, allow_patterns=FILES)
    # GBERT's configuration is older than this key, without which it does not load.
    config = args.folder / "config.json"
    config.write_text(json.dumps({"model_type": "bert"} | json.loads(config.read_bytes())))


if __name__ == "__main__":
    main()
