"""Makes a narrow student that starts out computing nearly what its teacher does.

The student's states are the teacher's principal components, turned at random so that no feature
stands out, which suits quantisation. It keeps the heads and neurons that contribute most. Each
of its matrices is then a least-squares fit to the teacher's activations on sample texts.
"""

import torch
from bert import Bert, Layer, Shape
from torch import Tensor, nn
from torch.nn import functional

RIDGE = 2e-3


def fit(linear: nn.Linear, inputs: Tensor, targets: Tensor) -> None:
    centre, middle = inputs.mean(0), targets.mean(0)
    inputs = inputs - centre
    gram = (inputs.T @ inputs).double()
    gram += RIDGE * gram.diagonal().mean() * torch.eye(len(gram))
    weight = torch.linalg.solve(gram, (inputs.T @ (targets - middle)).double()).float()
    linear.weight.copy_(weight.T)
    linear.bias.copy_(middle - centre @ weight)


class Projection:
    """From the teacher's states to the student's, the same at every depth."""

    def __init__(self, states: list[Tensor], width: int) -> None:
        scaled = torch.cat([self.standardised(layer) for layer in states])
        components = torch.linalg.eigh(scaled.T @ scaled).eigenvectors[:, -width:]
        self.basis: Tensor = components @ torch.linalg.qr(torch.randn(width, width)).Q

    @staticmethod
    def standardised(states: Tensor) -> Tensor:
        return (states - states.mean(0)) / states.std(0)

    def __call__(self, states: Tensor) -> Tensor:
        projected = self.standardised(states) @ self.basis
        return projected / projected.std()


def strongest(activations: Tensor, outgoing: nn.Linear, group: int, count: int) -> Tensor:
    """The features of the `count // group` groups that change the next state most."""
    effect = activations.var(0) * outgoing.weight.square().sum(0)
    groups = effect.view(-1, group).sum(1).topk(count // group).indices.sort().values
    return (groups[:, None] * group + torch.arange(group)).flatten()


def imitate(
    student: Layer, teacher: Layer, own: Tensor, taught: Tensor, mask: Tensor, project: Projection
) -> Tensor:
    """Fits one layer, given each model's input to it, and returns the student's output."""
    width = student.output.in_features
    gathered = teacher.attend(taught, taught, mask)[mask]
    heads = strongest(gathered, teacher.output, width // student.heads, width)
    for name in ("query", "key", "value"):
        fit(getattr(student, name), own[mask], getattr(teacher, name)(taught[mask])[:, heads])

    taught_middle = teacher.attention_norm(taught[mask] + teacher.output(gathered))
    own_gathered = student.attend(own, own, mask)[mask]
    fit_beside(student.output, own_gathered, own[mask], project(taught_middle))
    middle = student.attention_norm(own[mask] + student.output(own_gathered))

    drive = teacher.up(taught_middle)
    activity = functional.gelu(drive)
    fit(student.up, middle, drive[:, strongest(activity, teacher.down, 1, student.up.out_features)])
    taught_result = teacher.final_norm(taught_middle + teacher.down(activity))
    fit_beside(student.down, functional.gelu(student.up(middle)), middle, project(taught_result))
    result: Tensor = student(own, own, mask)
    return result


def fit_beside(linear: nn.Linear, inputs: Tensor, residual: Tensor, targets: Tensor) -> None:
    """Fits a branch that is added to `residual`. A norm follows, so the sum's size is free."""
    fit(linear, inputs, targets)
    missed_targets = targets - linear(inputs)
    fit(linear, inputs, residual)
    missed_residual = residual - linear(inputs)
    share = (missed_targets * missed_residual).sum() / missed_residual.square().sum()
    fit(linear, inputs, targets / share - residual)


@torch.no_grad()
def shrink(teacher: Bert, width: int, inner: int, ids: Tensor, mask: Tensor) -> Bert:
    old = teacher.shape
    student = Bert(Shape(old.pieces, width, old.heads * width // old.width, inner, old.layers))
    taught = [teacher.embed(ids)]
    for layer in teacher.each_layer():
        taught.append(layer(taught[-1], taught[-1], mask))
    project = Projection([states[mask] for states in taught], width)

    # Before its norm, an embedding is a piece's row plus a position's, and so is its projection.
    raw = (teacher.tokens(ids) + teacher.positions.weight[: ids.shape[1]])[mask]
    to_student = project.basis / raw.std(0)[:, None]
    to_student /= ((raw - raw.mean(0)) @ to_student).std()
    student.tokens.weight.copy_(
        (teacher.tokens.weight - teacher.tokens(ids[mask]).mean(0)) @ to_student
    )
    shift = teacher.tokens(ids[mask]).mean(0) - raw.mean(0)
    student.positions.weight.copy_((teacher.positions.weight + shift) @ to_student)

    own = student.embed(ids)
    for layer, model, before, after in zip(
        student.each_layer(), teacher.each_layer(), taught, taught[1:], strict=False
    ):
        own = imitate(layer, model, own, before, mask, project)
        likeness = functional.cosine_similarity(own[mask], project(after[mask])).mean()
        print(f"cosine to the teacher's layer: {likeness:.3f}", flush=True)
    return student
