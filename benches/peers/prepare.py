"""Puts the int8 ONNX models of MiniLM and toxic-bert, with their tokenisers, into a folder."""

import argparse
import shutil
import tempfile
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MINILM = "Xenova/all-MiniLM-L6-v2"
TOXIC_BERT = "unitary/toxic-bert"
INPUTS = ["input_ids", "attention_mask", "token_type_ids"]


def download_minilm(folder: Path) -> None:
    for name in ("config.json", "tokenizer.json", "tokenizer_config.json"):
        shutil.copy(hf_hub_download(MINILM, name), folder)
    shutil.copy(hf_hub_download(MINILM, "onnx/model_quantized.onnx"), folder / "model.onnx")


def export_toxic_bert(folder: Path) -> None:
    """Quantises it as Transformers.js does its models: dynamically, with int8 weights."""
    tokenizer = AutoTokenizer.from_pretrained(TOXIC_BERT)
    tokenizer.save_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(
        TOXIC_BERT, attn_implementation="eager"
    ).eval()
    model.config.save_pretrained(folder)
    example = tokenizer("An example to trace.", return_tensors="pt")
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch) / "float.onnx"
        torch.onnx.export(
            model,
            (),
            exported,
            kwargs={name: example[name] for name in INPUTS},
            input_names=INPUTS,
            output_names=["logits"],
            dynamic_axes={name: {1: "tokens"} for name in INPUTS},
            opset_version=17,
            dynamo=False,
        )
        quantize_dynamic(exported, folder / "model.onnx", weight_type=QuantType.QInt8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    root = parser.parse_args().folder
    for name, prepare in (("minilm", download_minilm), ("toxic-bert", export_toxic_bert)):
        (root / name).mkdir(parents=True, exist_ok=True)
        prepare(root / name)


if __name__ == "__main__":
    main()
