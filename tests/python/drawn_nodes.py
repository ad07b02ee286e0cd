"""Random nodes with their inputs, for the property tests. Each function draws one."""

from dataclasses import dataclass, field

import numpy as np

ORT, REFERENCE = "onnxruntime", "reference"
LARGEST = 2**63 - 1


@dataclass
class Draw:
    op_type: str
    inputs: list  # None where omitted
    attributes: dict = field(default_factory=dict)
    opset: int = 22
    output_count: int = 1
    # The oracles that depart from the specification for this node, each with what that says.
    overruled: dict = field(default_factory=dict)

    def overrule(self, oracle, specification):
        self.overruled[oracle] = specification


def pick(rng, options):
    return options[rng.integers(len(options))]


def flag(rng):
    return int(rng.integers(2))


def shape_of(rng, least_rank=0, empty=0.1):
    """Mostly of a low rank. High ranks get small sizes."""
    rank = int(rng.integers(5, 10) if rng.random() < 0.15 else rng.integers(least_rank, 5))
    shape = rng.integers(1, 3 if rank > 4 else 6, rank)
    if rank and rng.random() < empty:
        shape[rng.integers(rank)] = 0
    return shape


def values(rng, shape, dtype="float32"):
    if np.dtype(dtype).kind == "f":
        return np.array(rng.standard_normal(shape), dtype)
    return np.array(rng.integers(-3, 4, shape), dtype)


def any_values(rng, shape):
    return values(rng, shape, pick(rng, ["float32", "float32", "float64", "int32", "int64"]))


def some_axes(rng, rank, least=1):
    count = rng.integers(least, rank + 1)
    return rng.permutation(rank)[:count] - rng.integers(0, 2, count) * rank


def an_axis(rng, rank):
    return int(rng.integers(-rank, rank))


def window_of(rng):
    """The attributes, the kernel and the number of elements that it reaches over."""
    rank = pick(rng, [1, 1, 2, 2, 2, 2, 3, 4])
    kernel = rng.integers(1, 5 if rank < 3 else 3, rank)
    dilations = rng.integers(1, 2 + flag(rng), rank)
    attributes = {"strides": rng.integers(1, 4, rank).tolist(), "dilations": dilations.tolist()}
    auto_pad = pick(rng, ["", "", "", "VALID", "SAME_UPPER", "SAME_LOWER"])
    if auto_pad:
        attributes["auto_pad"] = auto_pad
    else:
        attributes["pads"] = rng.integers(0, np.tile(kernel, 2)).tolist()
    return attributes, kernel, (kernel - 1) * dilations + 1


def is_same(attributes):
    return attributes.get("auto_pad", "").startswith("SAME")


def batch_size(rng):
    return pick(rng, [0, 1, 1, 1, 1, 2, 2, 2])


def conv(rng):
    attributes, kernel, reach = window_of(rng)
    group, depth, filters = pick(rng, [1, 1, 2, 3]), *rng.integers(1, 4, 2)
    x = values(rng, (batch_size(rng), group * depth, *(reach + rng.integers(0, 4, len(reach)))))
    w, bias = values(rng, (group * filters, depth, *kernel)), values(rng, group * filters)
    return Draw("Conv", [x, w, pick(rng, [None, bias])], attributes | {"group": group})


def conv_transpose(rng):
    attributes, kernel, reach = window_of(rng)
    rank, strides = len(kernel), np.array(attributes["strides"])
    group, depth, filters = pick(rng, [1, 1, 2]), *rng.integers(1, 3, 2)
    sizes = rng.integers(1, 4, rank)
    if "pads" in attributes:
        attributes["pads"] = rng.integers(0, np.tile((reach + 1) // 2, 2)).tolist()
    if flag(rng):
        attributes["output_padding"] = rng.integers(0, strides).tolist()
    if rng.random() < 0.2 and attributes.get("auto_pad") != "VALID":
        full = (sizes - 1) * strides + reach + attributes.get("output_padding", 0)
        attributes["output_shape"] = np.maximum(full - rng.integers(0, 3, rank), 1).tolist()
        attributes.pop("pads", None)
    x = values(rng, (batch_size(rng), group * depth, *sizes))
    w, bias = values(rng, (group * depth, filters, *kernel)), values(rng, group * filters)
    draw = Draw("ConvTranspose", [x, w, pick(rng, [None, bias])], attributes | {"group": group})
    spans_less = reach + attributes.get("output_padding", 0) < strides
    if is_same(attributes) and "output_shape" not in attributes and spans_less.any():
        draw.overrule(ORT, "SAME must give the input's size times the stride")
        draw.overrule(REFERENCE, "pads cannot be negative")
    if "output_shape" in attributes and "output_padding" in attributes:
        draw.overrule(REFERENCE, "the output_padding counts towards the total padding")
    if group > 1 and draw.inputs[2] is not None:
        draw.overrule(REFERENCE, "each output channel has a bias of its own")
    return draw


def pool(rng):
    attributes, kernel, reach = window_of(rng)
    op_type = pick(rng, ["MaxPool", "AveragePool"])
    attributes["kernel_shape"] = kernel.tolist()
    attributes["storage_order" if op_type == "MaxPool" else "count_include_pad"] = flag(rng)
    if "pads" in attributes:
        attributes["ceil_mode"] = flag(rng)
    sizes = reach + rng.integers(0, 5 if len(reach) < 3 else 3, len(reach))
    x = values(rng, (batch_size(rng), rng.integers(1, 3), *sizes))
    draw = Draw(op_type, [x], attributes, output_count=1 + (op_type == "MaxPool" and flag(rng)))
    strides = np.array(attributes["strides"])
    if is_same(attributes):
        if (reach > kernel).any():
            draw.overrule(ORT, "SAME must give the input's size over the stride, rounded up")
        if ((sizes - 1) // strides * strides + reach < sizes).any():
            draw.overrule(ORT, "pads cannot be negative")
            draw.overrule(REFERENCE, "pads cannot be negative")
    if op_type == "MaxPool" and attributes.get("auto_pad") == "SAME_LOWER":
        draw.overrule(REFERENCE, "SAME_LOWER gives the same size as SAME_UPPER")
    if op_type == "MaxPool" and (strides == 1).all() and (reach == kernel).all():
        draw.overrule(REFERENCE, "pads and indices mean the same with unit strides")
    if op_type == "AveragePool" and attributes.get("ceil_mode"):
        draw.overrule(REFERENCE, "ceil_mode adds windows at the end, and moves none")
        if attributes["count_include_pad"] and max(attributes.get("dilations", [1])) > 1:
            draw.overrule(ORT, "count_include_pad divides by the whole window")
    return draw


def resize(rng):
    x = values(rng, rng.integers(1, 6, pick(rng, [1, 2, 2, 3, 4, 4, 5])))
    axes = np.sort(rng.permutation(x.ndim)[: rng.integers(1, min(x.ndim, 2) + 1)])
    axes = np.arange(x.ndim)[-2:] if flag(rng) else axes
    mode = pick(rng, ["nearest", "linear", "cubic"])
    mappings = ["half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners"]
    mapping = pick(rng, [*mappings, "asymmetric", "tf_crop_and_resize"])
    attributes = {
        "axes": axes.tolist(),
        "mode": mode,
        "coordinate_transformation_mode": mapping,
        "nearest_mode": pick(rng, ["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"]),
        "antialias": int(mode != "nearest" and rng.random() < 0.3),
        "exclude_outside": int(mode == "cubic" and flag(rng)),
        "cubic_coeff_a": pick(rng, [-0.5, -0.75]),
        "extrapolation_value": 7.0,
    }
    roi = scales = sizes = None
    if mapping == "tf_crop_and_resize":
        roi = np.float32([*rng.integers(-1, 4, len(axes)), *rng.integers(5, 10, len(axes))]) / 8
    lengths = np.array(x.shape)[axes]
    if flag(rng):
        scales = np.float32(
            [pick(rng, [0.5, 0.75, 1, 1.5, 2, 2.375][(n < 2) * 2 :]) for n in lengths]
        )
    else:
        sizes = rng.integers(1, 9, len(axes))
        attributes["keep_aspect_ratio_policy"] = pick(rng, ["stretch", "stretch", "not_smaller"])
    draw = Draw("Resize", [x, roi, scales, sizes], attributes)
    if mode == "nearest" and mapping == "half_pixel_symmetric" and sizes is not None:
        draw.overrule(ORT, "a coordinate that is a whole number picks that element")
    if roi is not None and (scales == 1 if sizes is None else sizes == lengths).any():
        draw.overrule(ORT, "the roi applies to an axis that keeps its size too")
    return draw


def pad(rng):
    mode = pick(rng, ["constant", "reflect", "edge", "wrap"])
    x = any_values(rng, shape_of(rng, 1, empty=0.1 * (mode == "constant")))
    axes = some_axes(rng, x.ndim)
    sizes = np.array(x.shape)[axes]
    pads = rng.integers(0, 4 if x.ndim < 5 else 2, (2, len(axes)))
    if rng.random() < 0.3:
        pads[flag(rng)] = -rng.integers(0, np.maximum(sizes, 1))
    value = pick(rng, [None, np.array(2, x.dtype)])
    return Draw("Pad", [x, pads.ravel(), value, axes], {"mode": mode})


def slice_(rng):
    x = any_values(rng, shape_of(rng, 1))
    axes = some_axes(rng, x.ndim)
    bounds = [-LARGEST - 1, -7, -3, -2, -1, 0, 0, 1, 2, 3, 7, LARGEST]
    starts, ends = rng.choice(bounds, (2, len(axes)))
    steps = rng.choice([1, 1, 1, 2, 3, -1, -1, -2], len(axes))
    draw = Draw("Slice", [x, starts, ends, axes, steps])
    if ((steps < 0) & (ends == LARGEST)).any():
        draw.overrule(ORT, "going down, an end is clamped to the last element")
    if ((steps < 0) & (starts < -np.array(x.shape)[axes])).any():
        draw.overrule(REFERENCE, "a start is clamped to the first element")
    return draw


def indices_into(rng, size, shape):
    return np.array(rng.integers(-np.asarray(size), size, shape), np.int64)


def gather(rng):
    x = any_values(rng, shape_of(rng, 1, empty=0))
    axis = an_axis(rng, x.ndim)
    indices = indices_into(rng, x.shape[axis], shape_of(rng)[:3])
    return Draw("Gather", [x, indices.astype(pick(rng, ["int32", "int64"]))], {"axis": axis})


def elements_of(rng, repeats):
    x = any_values(rng, shape_of(rng, 1, empty=0))
    axis = an_axis(rng, x.ndim)
    shape = list(x.shape if flag(rng) else rng.integers(1, np.array(x.shape) + 1))
    if repeats:
        shape[axis] = rng.integers(0, 6)
        return x, indices_into(rng, x.shape[axis], shape), axis
    order = rng.random(x.shape).argsort(axis)[tuple(map(slice, shape))]
    return x, order - x.shape[axis] * rng.integers(0, 2, shape), axis


def gather_elements(rng):
    x, indices, axis = elements_of(rng, repeats=True)
    return Draw("GatherElements", [x, indices], {"axis": axis})


def gather_nd(rng):
    x = any_values(rng, shape_of(rng, 1, empty=0))
    batch_rank = int(rng.integers(0, x.ndim))
    sizes = x.shape[batch_rank : rng.integers(batch_rank + 1, x.ndim + 1)]
    indices = indices_into(rng, sizes, (*x.shape[:batch_rank], *shape_of(rng)[:2], len(sizes)))
    return Draw("GatherND", [x, indices], {"batch_dims": batch_rank})


def a_reduction(rng):
    return pick(rng, ["none", "none", "add", "mul", "max", "min"])


def scatter_elements(rng):
    reduction = a_reduction(rng)
    x, indices, axis = elements_of(rng, repeats=reduction != "none")
    inputs = [x, indices, values(rng, indices.shape, x.dtype)]
    return Draw("ScatterElements", inputs, {"axis": axis, "reduction": reduction})


def scatter_nd(rng):
    reduction, x = a_reduction(rng), any_values(rng, shape_of(rng, 1, empty=0))
    sizes = x.shape[: rng.integers(1, x.ndim + 1)]
    indices = indices_into(rng, sizes, (*shape_of(rng)[:2], len(sizes)))
    if reduction == "none":
        indices = np.unique(indices.reshape(-1, len(sizes)) % sizes, axis=0) - flag(rng) * np.array(
            sizes
        )
    updates = values(rng, indices.shape[:-1] + x.shape[len(sizes) :], x.dtype)
    return Draw("ScatterND", [x, indices, updates], {"reduction": reduction})


def reduce(rng):
    kind = pick(
        rng, ["Sum", "Mean", "Prod", "Max", "Min", "L1", "L2", "SumSquare", "LogSum", "LogSumExp"]
    )
    shape = shape_of(rng, empty=0.15 * (kind != "Mean"))  # the mean of nothing is undefined
    if len(shape) and kind != "Prod" and rng.random() < 0.1:
        shape[-1] = 300  # more than one of the kernel's blocks
    x = (values if kind.startswith("Log") else any_values)(rng, shape)
    attributes = {"keepdims": flag(rng), "noop_with_empty_axes": flag(rng)}
    axes = some_axes(rng, x.ndim, least=0)
    x = np.array(abs(x)) if kind == "LogSum" else x
    draw = Draw(f"Reduce{kind}", [x, pick(rng, [None, axes, axes, axes])], attributes)
    if kind == "SumSquare" and x.dtype == np.int32:
        draw.overrule(REFERENCE, "the output has the input's type")
    return draw


def arg_extremum(rng):
    shape = shape_of(rng, 1)
    axis = an_axis(rng, len(shape))
    shape[-1] = pick(rng, [shape[-1], shape[-1], 300])
    shape[axis] = max(shape[axis], 1)
    x = values(rng, shape, "int32").astype(pick(rng, ["float32", "float64", "int32", "int8"]))
    attributes = {"axis": axis, "keepdims": flag(rng), "select_last_index": flag(rng)}
    return Draw(pick(rng, ["ArgMax", "ArgMin"]), [x], attributes)


def einsum(rng):
    sizes = dict(zip("abcDE", rng.choice([0, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4], 5), strict=True))
    batch = rng.integers(1, 4, pick(rng, [0, 0, 1, 2]))
    terms, inputs = [], []
    for _ in range(rng.integers(1, 4)):
        letters = "".join(rng.choice(list(sizes), rng.integers(0, 4)))
        at, shape = rng.integers(len(letters) + 1), [sizes[letter] for letter in letters]
        terms.append(letters[:at] + "..." * (len(batch) > 0) + letters[at:])
        own_batch = np.where(rng.random(len(batch)) < 0.3, 1, batch)
        inputs.append(values(rng, (*shape[:at], *own_batch, *shape[at:])))
    equation = ",".join(terms)
    if flag(rng) or not equation:
        kept = [c for c in rng.permutation(list(sizes)) if c in equation and flag(rng)]
        equation += "->" + "..." * (len(batch) > 0) + "".join(kept)
    draw = Draw("Einsum", inputs, {"equation": equation})
    if any(x.size == 0 for x in inputs):
        draw.overrule(ORT, "an operand may be empty; ONNX Runtime then divides by zero")
    return draw


def broadcast(rng):
    shape, dtype = shape_of(rng), pick(rng, ["float32", "float32", "float64", "int32", "int64"])

    def operand(dtype=dtype):
        own = np.where(rng.random(len(shape)) < 0.3, 1, shape)[
            rng.integers(len(shape) + 1) * flag(rng) :
        ]
        return values(rng, own, dtype)

    op_type = pick(
        rng, ["Add", "Sub", "Mul", "Div", "Less", "Equal", "Max", "Min", "Where", "Expand"]
    )
    inputs = [operand() for _ in range(rng.integers(1, 4) if op_type in {"Max", "Min"} else 2)]
    if op_type == "Div":
        inputs[1][inputs[1] == 0] = 2
    if op_type == "Where":
        inputs.insert(0, np.array(operand() > 0))
    if op_type == "Expand":
        inputs[1] = np.array(inputs[1].shape, np.int64)
    return Draw(op_type, inputs)


FAMILIES = [
    conv,
    conv_transpose,
    pool,
    resize,
    pad,
    slice_,
    gather,
    gather_elements,
    gather_nd,
    scatter_elements,
    scatter_nd,
    reduce,
    arg_extremum,
    einsum,
    broadcast,
]
