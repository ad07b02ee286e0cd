"""Batches for real models, and the checks that hold sard against PyTorch and ONNX."""

import copy

import numpy as np
import torch
from torch import nn
from workloads import WORKLOADS

import onnx
import sard

LOSS = sard.CrossEntropy("logits", "labels")
KINKS = {nn.ReLU: (0.0,), nn.ReLU6: (0.0, 6.0)}
LARGEST_NUDGE = 3e-3  # of a layer's root mean square


def make_inputs(name, size, seed=0):
    """Texts are of different lengths, and padded."""
    workload = WORKLOADS[name]
    inputs = workload.inputs(size, seed)
    if not workload.is_text:
        return inputs
    longest = 9 + 7 * size
    mask = np.arange(longest) < longest - 6 * np.arange(size)[:, None]
    return {key: array[:, :longest] * mask for key, array in inputs.items()}


def make_batch(name, size, seed=0):
    return {**make_inputs(name, size, seed), "labels": WORKLOADS[name].labels(size, seed)}


def logits(module, batch):
    dtype = next(module.parameters()).dtype
    if "x" in batch:
        return module(torch.from_numpy(batch["x"]).to(dtype))
    return module(torch.from_numpy(batch["input_ids"]), torch.from_numpy(batch["attention_mask"]))


def loss(module, batch):
    return nn.functional.cross_entropy(logits(module, batch), torch.from_numpy(batch["labels"]))


def weights(module):
    return {name: weight.detach().numpy() for name, weight in module.named_parameters()}


def gradients(module, batch):
    """In float64, so that the oracle's own rounding does not count."""
    wide = copy.deepcopy(module).double()
    loss(wide, batch).backward()
    return {name: weight.grad.float().numpy() for name, weight in wide.named_parameters()}


def _nudges(distances, limit):
    """For each row, the shift within the limit that puts zero in the middle of the widest gap."""
    points = nn.functional.pad(distances.clamp(-limit, limit), (1, 0), value=-limit)
    points = nn.functional.pad(points, (0, 1), value=limit).sort().values
    widest = points.diff().argmax(1, keepdim=True)
    return -(points.gather(1, widest) + points.gather(1, widest + 1))[:, 0] / 2


def move_off_kinks(module, batch):
    """Nudge biases so that no ReLU's input is within rounding error of a kink, for this batch.

    Among millions of activations a few always are. There the gradient jumps, and two correct
    programs differ by one activation's whole share, which is more than a test should allow.
    """
    wide = copy.deepcopy(module).double()
    biases = []

    def nudge(activation, arguments):
        (x,) = arguments
        channels = x.transpose(0, 1).flatten(1)
        distances = torch.cat([channels - kink for kink in KINKS[type(activation)]], 1)
        shift = _nudges(distances, LARGEST_NUDGE * float(x.square().mean().sqrt()))
        biases[-1] += shift
        return x + shift.reshape(-1, *[1] * (x.ndim - 2))

    for layer in wide.modules():
        if type(layer) in KINKS:
            layer.register_forward_pre_hook(nudge)
        elif getattr(layer, "bias", None) is not None:
            layer.register_forward_pre_hook(lambda owner, _: biases.append(owner.bias))
    with torch.no_grad():
        logits(wide, batch)
    module.load_state_dict(dict(wide.named_parameters()), strict=False)


class Match:
    """Pairs a trainer's parameters with a module's, one to one, by layer path.

    The values must be equal, as they are or transposed, which is how exporters store a Linear.
    """

    def __init__(self, trainer, module):
        ours, theirs = trainer.weights(), weights(module)
        # The hub's file is of the bare encoder.
        by_path = {name.removeprefix("bert."): name for name in theirs}
        paths = {p.name: p.path.removeprefix("bert.").replace("/", ".") for p in trainer.parameters}
        assert sorted(paths.values()) == sorted(by_path)
        self._pairs = {}
        for name, path in paths.items():
            expected = theirs[by_path[path]]
            is_transposed = not np.array_equal(ours[name], expected)
            assert np.array_equal(ours[name], expected.T if is_transposed else expected), path
            self._pairs[name] = by_path[path], is_transposed

    def to_sard(self, arrays):
        return {
            ours: arrays[theirs].T if is_transposed else arrays[theirs]
            for ours, (theirs, is_transposed) in self._pairs.items()
        }

    def to_torch(self, arrays):
        return {
            theirs: arrays[ours].T if is_transposed else arrays[ours]
            for ours, (theirs, is_transposed) in self._pairs.items()
        }


def assert_gradients_match(trainer, module, batch):
    """Each parameter's gradient is within 1e-3 of that tensor's own scale. Changes both models."""
    match = Match(trainer, module)
    move_off_kinks(module, batch)
    trainer.set_weights(match.to_sard(weights(module)))
    actual, expected = match.to_torch(trainer.gradients(batch)), gradients(module, batch)
    errors = {}
    for name, gradient in expected.items():
        assert actual[name].shape == gradient.shape, name
        # Softmax cancels a key's bias, so that gradient is zero and has no scale of its own.
        scale = np.abs(expected[name.replace("key.bias", "query.bias")]).max()
        errors[name] = np.abs(actual[name] - gradient).max() / scale
    assert {name: error for name, error in errors.items() if not error <= 1e-3} == {}


def assert_saved_unchanged(file, destination):
    sard.load(file).save(destination)
    is_equal = onnx.load(destination) == onnx.load(file)  # apart, or pytest would print them both
    assert is_equal
