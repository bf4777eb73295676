"""Writes the tiny seeded BERT, with PyTorch's outputs, that the Rust encoder is tested against.

Usage: python models/training/parity_fixture.py > tests/encoder/parity.jsonl
"""

import json

import torch
from transformers import BertConfig, BertModel

HEADS = 2
WIDTH = 32
PIECES = 40
OUTPUTS = 9
LENGTHS = (1, 2, 3, 4, 5, 8, 9, 15, 16, 17, 33, 64, 127, 128)
# Weights are stored as whole numbers of this step, which keeps the file short.
STEP = 1 / 1024

LAYER_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "output": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "final_norm": "output.LayerNorm",
}


def named_tensors(bert: BertModel, head: torch.nn.Linear) -> dict[str, torch.Tensor]:
    """The parameters under the names that `Encoder::from_tensors` asks for."""
    modules = {
        "tokens": bert.embeddings.word_embeddings,
        "positions": bert.embeddings.position_embeddings,
        "norm": bert.embeddings.LayerNorm,
        "head": head,
    }
    for index, layer in enumerate(bert.encoder.layer):
        for ours, theirs in LAYER_PARTS.items():
            modules[f"layers.{index}.{ours}"] = layer.get_submodule(theirs)
    return {
        f"{name}.{kind}": tensor
        for name, module in modules.items()
        for kind, tensor in module.named_parameters()
    }


def emit(**fields: object) -> None:
    print(json.dumps(fields, separators=(",", ":")))


@torch.no_grad()
def main() -> None:
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=PIECES,
        hidden_size=WIDTH,
        num_hidden_layers=2,
        num_attention_heads=HEADS,
        intermediate_size=2 * WIDTH,
        max_position_embeddings=128,
    )
    bert = BertModel(config, add_pooling_layer=False).eval()
    bert.embeddings.token_type_embeddings.weight.zero_()
    head = torch.nn.Linear(WIDTH, OUTPUTS)

    for name, tensor in named_tensors(bert, head).items():
        # Far larger than BERT's initial weights, so that every part moves the outputs.
        tensor.normal_(mean=float(name.endswith("norm.weight")), std=0.2)
        if name == "tokens.weight":
            # Four bits hold these exactly, so the test's tolerance is the linear layers' alone.
            tensor.copy_(torch.randint_like(tensor, -8, 8) / 16)
            tensor[:, 0] = -0.5
        steps = (tensor / STEP).round()
        tensor.copy_(steps * STEP)
        emit(name=name, shape=list(tensor.shape), steps=steps.int().flatten().tolist())

    for length in LENGTHS:
        ids = torch.randint(PIECES, (length,))
        outputs = head(bert(ids[None]).last_hidden_state[0, 0])
        emit(ids=ids.tolist(), outputs=[round(output, 5) for output in outputs.tolist()])


if __name__ == "__main__":
    main()
