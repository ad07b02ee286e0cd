"""Nodes of ai.graphcore, each with what NumPy makes of it."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from onnx import parser

DOMAIN = "ai.graphcore."
_rng = np.random.default_rng(0)


@dataclass
class Example:
    op_type: str
    inputs: list
    expected: list
    attributes: dict


def example(op_type, reference, *inputs, **attributes):
    """An input is an array, None, or the shape of normal float64 numbers."""
    arrays = [_rng.standard_normal(x) if type(x) is tuple else x for x in inputs]
    expected = reference(*arrays)
    expected = expected if isinstance(expected, tuple) else (expected,)
    return Example(op_type, arrays, list(map(np.asarray, expected)), attributes)


def ints(values, dtype=np.int32):
    return np.array(values, dtype)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def same(x):
    return x


def pointwise():
    erf, x = np.vectorize(math.erf), (2, 3)
    inner = math.sqrt(2 / math.pi)
    yield example("Gelu", lambda x: x / 2 * (1 + np.tanh(inner * (x + 0.044715 * x**3))), x)
    yield example("GeluErf", lambda x: x / 2 * (1 + erf(x / math.sqrt(2))), x)
    yield example("Swish", lambda x: x * sigmoid(x), x)
    yield example("Expm1", np.expm1, (3, 4))
    yield example("Log1p", np.log1p, _rng.uniform(-0.9, 2, (3, 4)))
    yield example("Atan2", np.arctan2, (4, 5), (5,))
    yield example("Round", np.round, (7,))
    yield example("NearbyInt", np.rint, (7,))
    for a, b in [((3, 4), (4,)), (ints([7, -7, 7, -7]), ints([3, 3, -3, -3]))]:
        yield example("Fmod", np.fmod, a, b)
        yield example("Remainder", np.remainder, a, b)
    yield example("Scale", lambda x: x * 2.5, x, scale=2.5)
    yield example("Scale", lambda x: x // 2, ints([2, 7]), scale=0.5)
    yield example("ScaledAdd", lambda a, b: 2 * a - b, x, x, scale0=2.0, scale1=-1.0)
    yield example("ScaledAdd", lambda a, b, s, t: s * a + t * b, x, x, (), (), scale0=9.0)
    yield example("BinaryConstScalar", lambda x: 2**x, x, op="Pow", value=2.0, scalar_in_index=0)
    yield example("BinaryConstScalar", lambda x: x - 2, x, op="Sub", value=2.0, scalar_in_index=1)
    yield example("AddBias", lambda x, b: x + b[:, None], (2, 3, 4), (3,))
    for data in ((5,), ints([0, 1, -7])):
        yield example("IncrementMod", lambda x: np.fmod(x + 2, 3), data, increment=2.0, modulus=3.0)
    bits = ints([[12], [-3]]), ints([10, 1])
    yield example("BitwiseNot", np.invert, bits[0])
    yield example("BitwiseAnd", np.bitwise_and, *bits)
    yield example("BitwiseOr", np.bitwise_or, *bits)
    yield example("BitwiseXor", np.bitwise_xor, *bits)
    yield example("BitwiseXnor", lambda a, b: ~(a ^ b), *bits)
    yield from (example(name, same, x) for name in ("Detach", "Nop", "TensorRemap"))


def changed(x, where, value):
    y = x.copy()
    y[where] = value
    return y


def slices():
    x = (4, 3, 5)
    yield example("Reshape", lambda x: x.reshape(4, -1), x, shape=[0, -1])
    yield example("Slice", lambda x: x[:, :, 1:-1], x, starts=[1], ends=[-1], axes=[2])
    yield example("Slice", lambda x: x[1:, :2], x, starts=[1, 0], ends=[99, 2])
    yield example("Reverse", lambda x: x[::-1, :, ::-1], x, dimensions=[2, 0])
    yield example("Subsample", lambda x: x[::2, :, ::3], x, strides=[2, 1, 3])
    yield example(
        "DepthToSpace",
        lambda x: x.reshape(1, 2, 2, 2, 1, 3).transpose(0, 1, 4, 2, 5, 3).reshape(1, 2, 2, 6),
        (1, 8, 1, 3), blocksize=2, mode="CRD",
    )  # fmt: skip
    yield example("Init", lambda: np.zeros((2, 3), np.uint32), shape=[2, 3], data_type=8)
    at, offset = np.s_[1:3, :, 2:5], ints([2, 1], np.uint32)
    window = {"axes": [2, 0], "sizes": [3, 2]}
    yield example("DynamicSlice", lambda x, _: x[at], x, offset, noOverlap=1, **window)
    yield example("DynamicZero", lambda x, _: changed(x, at, 0), x, offset, **window)
    for name, kept in (("DynamicUpdate", 0), ("DynamicAdd", 1)):
        yield example(
            name, lambda x, _, u, k=kept: changed(x, at, k * x[at] + u),
            x, offset, (2, 3, 3), **window
        )  # fmt: skip
    yield example(
        "DynamicUpdate", lambda x, _, u: changed(x, 2, u), x, ints(2), (3, 5), axes=[0], sizes=[1]
    )
    runs = ints([2, 0, 1]), ints([1, 0, 4]), ints([3, 0, 0])
    for zeroes in (0, 1):
        yield example(
            "SequenceSlice",
            lambda x, y, *_, kept=1 - zeroes: changed(y * kept, [3, 4, 0], x[[1, 2, 4]]),
            (5, 2), (6, 2), *runs, zeroUnused=zeroes,
        )  # fmt: skip


def subgraphs():
    running_sums = parser.parse_graph(
        "g (a, b) => (c) { one = Constant <value_int = 1> () p = Mul (a, b) c = CumSum (p, one) }"
    )
    offsets, lengths = ints([0, 2, 5, 6]), ints([2, 3, 1, 2])

    def packed(a, _offsets, _lengths, b, *_):
        sums = [np.cumsum(part, 0) for part in np.split(a * b, offsets[1:])]
        return np.concatenate([np.zeros((1, 2)), *sums])

    yield example(
        "PackedDataBlock", packed, *[(8, 2), offsets, lengths] * 2, offsets + 1, lengths,
        callback=running_sums, maxSequenceLengths=[3, 3], resultSize=9, callbackBatchSize=2,
    )  # fmt: skip
    callee = parser.parse_graph("g (a, b) => (c, d) { c = Mul (a, b) d = Add (c, x0) }")
    yield example("Call", lambda a, b: (a * b, a * b + a), (2, 3), (3,), callee=callee)


def scattered(how, source, indices, initial=None):
    """Along axis 1, into 4 slots."""
    combine = {"sum": np.add, "max": max, "min": min, "mul": np.multiply, "none": lambda _, b: b}
    blank = np.full((len(source), 4, source.shape[2]), float(how == "mul"))
    y, seen = blank if initial is None else initial.copy(), set()
    for i, j, k in np.ndindex(indices.shape):
        slot = i, indices[i, j, k], k
        is_first = initial is None and slot not in seen
        y[slot] = source[i, j, k] if is_first else combine[how](y[slot], source[i, j, k])
        seen.add(slot)
    return y


def scatters():
    x, slots = (2, 3, 2), {"axis": 1, "axis_size": 4}
    for how in ("sum", "max", "min", "mul", "none"):
        vector = ints([3, 0, 1] if how == "none" else [3, 0, 3])
        whole = np.broadcast_to(vector[:, None], x)
        for initial in ([], [(2, 4, 2)]):
            yield example(
                "ScatterReduce", lambda x, _, *y, h=how, w=whole: scattered(h, x, w, *y),
                x, vector, *initial, reduction=how, **slots,
            )  # fmt: skip
    yield example(
        "ScatterReduce", lambda s, i: scattered("sum", s, np.broadcast_to(i[..., None], x)),
        x, ints([[0, 0, 1], [3, 2, 3]]), group_size=2, **slots,
    )  # fmt: skip
    yield example(
        "ScatterReduce", lambda s, i: scattered("sum", s, i),
        x, ints([[[1, 2], [1, 0]]]), enable_index_broadcast=0, **slots,
    )  # fmt: skip


def median(x):
    rows = x.transpose(1, 0, 2).reshape(3, -1)
    index = np.argsort(rows)[:, 3]
    return rows[range(3), index].reshape(1, 3, 1), ints(index).reshape(1, 3, 1)


def indexing():
    picks = ints([[[0, 3]], [[3, 3]]], np.uint32)
    yield example("GroupedGather", lambda x, i: x[:, i], (2, 4), picks, axis=1)
    yield example(
        "GroupedGather", lambda x, i: np.stack([x[g][:, i[g]] for g in range(2)]),
        (2, 3, 4, 2), picks, axis=2, group_size=2,
    )  # fmt: skip
    for right, side in enumerate(("left", "right")):
        yield example(
            "Bucketize", lambda x, b, side=side: ints(np.searchsorted(b, x, side)),
            np.array([[-1.0, 1], [2, 9]]), np.array([0.0, 1, 3]), right=right,
        )  # fmt: skip
    yield example("Sort", lambda x: (np.sort(x), ints(np.argsort(x))), (2, 5))
    yield example(
        "Sort", lambda x: (-np.sort(-x, 0), ints(np.argsort(-x, 0, kind="stable"))),
        ints([[1, 2], [3, 2], [1, 0]]), axis=0, descending=1, stable=1,
    )  # fmt: skip
    yield example("ReduceMedian", median, (2, 3, 4), axes=[0, -1])
    yield example(
        "ReduceMedian", lambda x: (np.median(x), ints(np.argsort(x, None)[4])), (3, 3), keepdims=0
    )


def group_norm(x, scale, bias):
    rows = x.reshape(4, -1)
    mean, inverse = rows.mean(1), 1 / np.sqrt(rows.var(1) + 1e-5)
    y = ((rows - mean[:, None]) * inverse[:, None]).reshape(x.shape)
    return y * scale[:, None] + bias[:, None], mean, inverse


def normalised(x, scale, bias, mean, variance):
    return (x - mean) / np.sqrt(variance + 1e-5) * scale + bias


def batch_norm(x, scale, bias, mean, variance):
    running = 0.9 * mean + 0.1 * x.mean(0), 0.9 * variance + 0.1 * x.var(0, ddof=1)
    return normalised(x, scale, bias, x.mean(0), x.var(0)), *running, x.mean(0), x.var(0)


def lstm(x, w, bias=0, state=None, lengths=None):
    h, c = np.zeros((2, x.shape[1], w.shape[2])) if state is None else state
    outputs = []
    for t, row in enumerate(x):
        f, i, g, o = np.hstack([row, h]) @ w + np.reshape(bias, (np.size(bias) // 2 or 1, 1, -1))
        cell = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
        is_live = True if lengths is None else (t < lengths)[:, None]
        outputs.append(np.where(is_live, sigmoid(o) * np.tanh(cell), 0))
        h, c = np.where(is_live, outputs[-1], h), np.where(is_live, cell, c)
    return np.stack(outputs), c


def convolutions(x0, w0, b0, x1, w1):
    spread = np.zeros((2, 7))
    spread[:, ::2] = x0[0]
    rows = [np.correlate(np.pad(spread[c], (1, 0)), w0[c, 0])[::2] for c in range(2)]
    windows = np.lib.stride_tricks.sliding_window_view(x1, (3, 2), (2, 3))[..., ::2, :]
    second = np.einsum("nchwij,ocij->nohw", windows, w1)
    return (np.pad(rows, ((0, 0), (0, 2))) + b0[:, None])[None], second


def layers():
    yield example("GroupNormalization", group_norm, (2, 4, 3), (4,), (4,), num_groups=2)
    statistics = (5, 3), (3,), (3,), (3,), _rng.uniform(1, 2, 3)
    yield example("BatchNormalization", normalised, *statistics)
    yield example("BatchNormalization", batch_norm, *statistics, unbiased_variance=1)
    yield example("LSTM", lstm, (3, 2, 3), (4, 5, 2), (4, 2), (2, 2, 2), ints([3, 2]))
    yield example(
        "LSTM", lambda *a: (lstm(*a)[0][-1], lstm(*a)[1]),
        (3, 2, 3), (4, 5, 2), output_full_sequence=0
    )  # fmt: skip
    yield example(
        "MultiConv", convolutions, (1, 2, 4), (2, 1, 3), (2,), (1, 2, 4, 3), (3, 2, 2, 2),
        numConvs=2, strides=[2, 1, 1], dilations=[1, 2, 1], inDilations=[2, 1, 1],
        pads=[1, 0, 0, 0, 0, 0], outPads=[0, 2, 0, 0, 0, 0], planType="serial",
    )  # fmt: skip
    yield example("ShapedDropout", same, (2, 3), shape=[1, 3])
    yield example(
        "NormalizeImage", lambda x, o, s: np.pad((x * 0.5 - o) * s, ((0, 0), (0, 1))),
        (2, 3), (3,), (3,), scale=0.5,
    )  # fmt: skip


def spellings(logp, blank):
    """The probability of each label sequence, from every alignment of logp [T, C]."""
    found = {}
    for path in itertools.product(range(logp.shape[1]), repeat=len(logp)):
        labels = tuple(label for label, _ in itertools.groupby(path) if label != blank)
        found[labels] = found.get(labels, 0) + math.exp(logp[range(len(logp)), path].sum())
    return found


def ctc_losses(logp, targets, frames, counts):
    return -np.log(
        [spellings(logp[: frames[n], n], 0)[tuple(targets[n, : counts[n]])] for n in range(2)]
    )


def losses():
    for reduction, reduce in {"Sum": np.sum, "Mean": np.mean, "None": same}.items():
        yield example("IdentityLoss", reduce, (2, 3), reduction=reduction)
        yield example(
            "L1", lambda x, f=reduce: f(abs(x) / 4), (2, 3), reduction=reduction, **{"lambda": 0.25}
        )
        yield example(
            "Nll", lambda p, y, f=reduce: f(-np.log(p[range(3), y])),
            _rng.uniform(0.1, 1, (3, 4)), ints([0, 3, 1]), reduction=reduction,
        )  # fmt: skip
        lengths = ints([2, 1]) if reduction == "Mean" else 1
        yield example(
            "Ctc", lambda *a, f=reduce, n=lengths: f(ctc_losses(*a) / n),
            _rng.uniform(-2, 0, (4, 2, 3)),
            *(ints(x, np.uint32) for x in ([[1, 1], [2, 0]], [4, 3], [2, 1])), reduction=reduction,
        )  # fmt: skip
    yield example(
        "Nll", lambda p, _: -(p[0, 0, 2] + p[1, 1, 0]) / 2, (2, 2, 3), ints([[2, -100], [-100, 0]]),
        ignoreIndex=-100, inputIsLogProbability=1,
    )  # fmt: skip


def b_spline(degree, t):
    """Cox and de Boor's recursion, on the knots 0, 1, 2, ..."""
    if not degree:
        return float(0 <= t < 1)
    return (t * b_spline(degree - 1, t) + (degree + 1 - t) * b_spline(degree - 1, t - 1)) / degree


def spline_basis(degree, pseudo, sizes, is_open):
    places = pseudo * (sizes - degree * is_open)
    pieces = np.array(list(np.ndindex(degree + 1, degree + 1)))[:, ::-1]
    factors = np.vectorize(b_spline)(degree, places[:, None] % 1 + degree - pieces)
    return factors.prod(2), ints((ints(places)[:, None] + pieces) % sizes @ [1, sizes[0]])


def splines():
    for degree in range(4):
        yield example(
            "SplineBasis", lambda *a, d=degree: spline_basis(d, *a),
            _rng.uniform(0, 1, (3, 2)), ints([5, 4]), ints([1, 0], np.uint8), degree=degree,
        )  # fmt: skip
    yield example(
        "SplineWeighting", lambda x, w, b, i: np.einsum("es,ei,esio->eo", b, x, w[i]),
        (2, 3), (4, 3, 2), (2, 3), ints([[0, 3, 3], [1, 2, 0]]),
    )  # fmt: skip


def lone_collectives():
    """Without other replicas. test_replicas.py has the rest."""
    yield example("ReplicatedAllReduce", np.square, (2, 3), __collectiveOperator=7)
    yield example("ReplicatedReduceScatter", np.ravel, (2, 3))
    yield example("ReplicatedAllGather", np.ravel, (2, 3))
    yield example("ReplicatedBroadcast", same, (2, 3))


GROUPS = (pointwise, slices, subgraphs, scatters, indexing, layers, losses, splines)
EXPANDED = [case for group in GROUPS for case in group()]
EXAMPLES = [*EXPANDED, *lone_collectives(), example("PrintTensor", same, (2,))]
