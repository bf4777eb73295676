"""Downloads the files of a recipe that the data folder lacks. `softpedal` checks their sums."""

import argparse
import tomllib
import urllib.request
from pathlib import Path
from typing import Any


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", type=Path)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()

    recipe = read_toml(args.recipe)
    for name in recipe["corpora"] + recipe.get("tests", []):
        corpora = read_toml(args.recipe.parent / name)["corpus"]
        for file in (file for corpus in corpora for file in corpus["file"]):
            path = args.data / file["path"]
            if not path.exists():
                print(file["url"], flush=True)
                path.parent.mkdir(parents=True, exist_ok=True)
                with urllib.request.urlopen(file["url"]) as response:
                    path.write_bytes(response.read())


if __name__ == "__main__":
    main()
