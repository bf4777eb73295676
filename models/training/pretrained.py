"""The first layers of a pretrained BERT, on the encoder's vocabulary."""

import re

import torch
from bert import MAX_TOKENS, Bert, Shape
from torch.nn import functional
from transformers import BertModel

# From Hugging Face's tensor names to ours, applied in order.
RENAMINGS = {
    r"^encoder\.layer": "layers",
    r"embeddings\.word_embeddings": "tokens",
    r"embeddings\.position_embeddings": "positions",
    r"embeddings\.LayerNorm": "norm",
    r"attention\.self\.": "",
    r"attention\.output\.dense": "output",
    r"attention\.output\.LayerNorm": "attention_norm",
    r"intermediate\.dense": "up",
    r"output\.dense": "down",
    r"output\.LayerNorm": "final_norm",
}


def renamed(name: str) -> str:
    for pattern, ours in RENAMINGS.items():
        name = re.sub(pattern, ours, name)
    return name


def load(name: str, starts: list[list[int]], layers: int) -> Bert:
    """Each piece starts as the mean of some pretrained ones."""
    source = BertModel.from_pretrained(name)
    tensors = {renamed(key): tensor for key, tensor in source.state_dict().items()}
    ids = torch.tensor([index for start in starts for index in start])
    offsets = torch.tensor([0, *map(len, starts[:-1])]).cumsum(0)
    rows = tensors["tokens.weight"] = functional.embedding_bag(
        ids, tensors["tokens.weight"], offsets
    )
    tensors["positions.weight"] = tensors["positions.weight"][:MAX_TOKENS]
    tensors["positions.weight"] += tensors["embeddings.token_type_embeddings.weight"][0]

    inner, width = tensors["layers.0.up.weight"].shape
    model = Bert(Shape(len(rows), width, source.config.num_attention_heads, inner, layers))
    tensors |= {f"head.{key}": tensor for key, tensor in model.head.state_dict().items()}
    model.load_state_dict({key: tensors[key] for key in model.state_dict()})
    return model
