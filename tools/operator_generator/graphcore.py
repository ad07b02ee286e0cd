"""The schemas of the domain ai.graphcore, which ONNX does not have. PrintTensor carries its own.

A port is `name:type`, with `?` behind an optional one and `*` behind a variadic one. Ports of one
type variable agree, and its first letter says what it allows. An attribute is `name:kind`, and is
required unless it has a `?` or a default.
"""

import re

from onnx.defs import OpSchema

from onnx import helper

DOMAIN = "ai.graphcore"
FLOATS = ["float16", "bfloat16", "float", "double"]
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
TYPE_CLASSES = {
    "F": FLOATS,
    "I": INTEGERS,
    "N": FLOATS + INTEGERS,
    "T": [*FLOATS, *INTEGERS, "bool"],
    "S": [*FLOATS, "int32", "int64"],
    "B": [*INTEGERS, "bool"],
}
KINDS = {"i": "INT", "f": "FLOAT", "s": "STRING", "g": "GRAPH", "i[]": "INTS"}
WINDOW = "axes:i[] sizes:i[] noOverlap:i=0"
GROUP = "__collectiveCommGroup:i[]?"

# The name, the signature, the attributes, and what it gives.
OPERATORS = [
    ("Abort", "condition:T? -> done:bool?", "", "Ends the run, unless the condition is zero."),
    ("AddBias", "X:N bias:N -> Y:N", "", "X with the bias added along axis 1."),
    ("Atan2", "Y:F X:F -> angle:F", "", "The angle of the point (X, Y)."),
    (
        "BatchNormalization",
        "X:F scale:F2 bias:F2 mean:F3 var:F3 -> "
        "Y:F next_mean:F3? next_var:F3? batch_mean:F3? batch_var:F3?",
        "epsilon:f=1e-5 momentum:f=0.9 unbiased_variance:i?",
        "As at opset 9, but the running variance takes the unbiased estimate.",
    ),
    (
        "BinaryConstScalar",
        "X:N -> Y:N",
        "op:s value:f scalar_in_index:i",
        "Add, Sub, Mul, Div or Pow, with the value as operand 0 or 1.",
    ),
    *(
        (f"Bitwise{name}", "A:I B:I -> Y:I", "", f"The {name.lower()} of each pair of bits.")
        for name in ("And", "Or", "Xnor", "Xor")
    ),
    ("BitwiseNot", "X:I -> Y:I", "", "X with each bit flipped."),
    (
        "Bucketize",
        "X:N bounds:N -> Y:int32",
        "right:i=0",
        "How many bounds lie below X, or with `right` not above it.",
    ),
    ("Call", "arguments:T* -> results:T*", "callee:g num_outputs:i?", "The callee's outputs."),
    (
        "CopyVarUpdate",
        "variable:T value:T -> Y:T",
        "",
        "Stores the value in an initializer, for later runs too, and gives it.",
    ),
    (
        "Ctc",
        "logp:F targets:I input_lengths:I2 target_lengths:I3 -> loss:F2 slope:F2?",
        "reduction:s=Mean blank:i=0 outDataType:i=0 zeroInfinity:i=0 "
        "enableReducedClassesInLabel:i?",
        "The CTC loss of logp [T, N, C], and its derivative.",
    ),
    (
        "CtcBeamSearchDecoder",
        "logp:F lengths:I -> label_logp:F label_lengths:uint32 labels:uint32",
        "blank:i=0 beam_width:i=100 top_paths:i=1",
        "The likeliest label sequences for logp [T, N, C].",
    ),
    ("DepthToSpace", "X:T -> Y:T", "blocksize:i mode:s=DCR", "As in ONNX."),
    ("Detach", "X:T -> Y:T", "", "X, through which no gradient passes."),
    ("DynamicAdd", "X:N offset:I update:N -> Y:N", WINDOW, "X with the update added to a window."),
    ("DynamicSlice", "X:T offset:I -> Y:T", WINDOW, "The window of X that starts at the offset."),
    ("DynamicUpdate", "X:T offset:I update:T -> Y:T", WINDOW, "X with a window replaced."),
    ("DynamicZero", "X:T offset:I -> Y:T", WINDOW, "X with a window zeroed."),
    ("Expm1", "X:F -> Y:F", "", "exp(X) - 1, accurate near zero."),
    ("Fmod", "A:N B:N -> Y:N", "", "The remainder with the sign of A."),
    ("Gelu", "X:F -> Y:F", "", "GELU, approximated with tanh."),
    ("GeluErf", "X:F -> Y:F", "", "Exact GELU."),
    (
        "GroupNormalization",
        "X:F scale:F2 bias:F2 -> Y:F mean:F? inverse_deviation:F?",
        "num_groups:i epsilon:f=1e-5",
        "X normalised over runs of channels. The statistics are [N * num_groups].",
    ),
    (
        "GroupedGather",
        "X:T indices:I -> Y:T",
        "axis:i=0 group_size:i=1",
        "Gather. With several groups, axis 0 of both inputs is a batch.",
    ),
    ("IdentityLoss", "X:F -> loss:F", "reduction:s=Mean", "X, reduced by Sum, Mean or None."),
    ("IncrementMod", "X:N -> Y:N", "increment:f modulus:f", "fmod(X + increment, modulus)."),
    (
        "Init",
        "-> Y:N",
        "shape:i[] data_type:i init_type:i=1 tensor_type:i=0 batch_axis:i=-1",
        "Zeros. data_type is 6 for int32, 8 for uint32, 11 for float32, or 12 for float16.",
    ),
    ("L1", "X:F -> loss:F", "lambda:f reduction:s=Mean", "lambda * abs(X), reduced."),
    (
        "LSTM",
        "X:F weights:F biases:F? state:F? lengths:I? -> Y:F cell:F",
        "output_full_sequence:i=1",
        "A forward LSTM with weights [4, I + H, H] for the gates forget, input, cell, output.",
    ),
    ("Log1p", "X:F -> Y:F", "", "log(1 + X), accurate near zero."),
    (
        "MultiConv",
        "operands:F* -> results:F*",
        "numConvs:i? strides:i[]? pads:i[]? outPads:i[]? dilations:i[]? inDilations:i[]? "
        "planType:s? perConvReservedTiles:i? cycleBackOff:f?",
        "A Conv for each X, W and optional bias. Each list joins those of all of them.",
    ),
    ("NearbyInt", "X:F -> Y:F", "", "The nearest integer; ties go to the even one."),
    (
        "Nll",
        "probabilities:F labels:I -> loss:F",
        "reduction:s=Mean ignoreIndex:i? inputIsLogProbability:i=0",
        "The negative log-likelihood of the labels, with the classes on the last axis.",
    ),
    ("Nop", "X:T -> Y:T", "", "X, in a node that rewrites leave in place."),
    (
        "NormalizeImage",
        "image:N offsets:F scales:F -> Y:F2",
        "scale:f=1",
        "(image * scale - offsets) * scales, with a fourth channel of zeros.",
    ),
    (
        "PackedDataBlock",
        "operands:T* -> Y:T2",
        "callback:g maxSequenceLengths:i[] resultSize:i callbackBatchSize:i",
        "The callback's results for padded batches of packed sequences, packed again.",
    ),
    (
        "ReduceMedian",
        "X:N -> values:N indices:int32",
        "axes:i[]? keepdims:i=1",
        "The lower median, and its flat index over the reduced axes.",
    ),
    ("Remainder", "A:N B:N -> Y:N", "", "The remainder with the sign of B."),
    ("ReplicatedAllGather", "X:T -> Y:T", GROUP, "The group's tensors, flattened and joined."),
    (
        "ReplicatedAllReduce",
        "X:T -> Y:T",
        f"__collectiveOperator:i=0 {GROUP}",
        "X, reduced over a group of replicas.",
    ),
    ("ReplicatedBroadcast", "X:T -> Y:T", f"root:i=0 {GROUP}", "The X of one member of the group."),
    (
        "ReplicatedReduceScatter",
        "X:T -> Y:T",
        f"__collectiveOperator:i=0 {GROUP}",
        "This replica's part of X, reduced over its group and flattened.",
    ),
    ("Reshape", "X:T -> Y:T", "shape:i[]", "As in ONNX, to a fixed shape."),
    ("Reverse", "X:T -> Y:T", "dimensions:i[]?", "X with those axes flipped."),
    ("Round", "X:F -> Y:F", "", "The nearest integer; ties go away from zero."),
    ("Scale", "X:N -> Y:N", "scale:f=1", "scale * X."),
    (
        "ScaledAdd",
        "A:N B:N s0:N2? s1:N3? -> Y:N",
        "scale0:f=1 scale1:f=1",
        "s0 * A + s1 * B. An attribute stands in for a scale that is left out.",
    ),
    (
        "ScatterReduce",
        "source:S indices:I initial:S? -> Y:S",
        "axis_size:i axis:i=-1 reduction:s=sum group_size:i=1 enable_index_broadcast:i=1",
        "For each slot along the axis, the sum, max, min, mul or last of the entries sent there.",
    ),
    (
        "SequenceSlice",
        "source:T target:T counts:I source_offsets:I2 target_offsets:I3 -> Y:T",
        "zeroUnused:i=0",
        "The target, with runs of the source's rows copied into it.",
    ),
    (
        "ShapedDropout",
        "X:F -> Y:F",
        "shape:i[] ratio:f=0.5",
        "Dropout with a mask of this shape, broadcast to X.",
    ),
    ("Slice", "X:T -> Y:T", "starts:i[] ends:i[] axes:i[]?", "As at opset 1."),
    (
        "Sort",
        "X:N -> values:N indices:int32",
        "axis:i=-1 descending:i=0 stable:i=0",
        "X sorted along an axis. It is always stable.",
    ),
    (
        "SplineBasis",
        "pseudo:F kernel_size:I is_open:B -> basis:F indices:int32",
        "degree:i=0",
        "The B-spline products for each edge, and the weights that they belong to.",
    ),
    (
        "SplineWeighting",
        "X:F weights:F basis:F indices:I -> Y:F",
        "",
        "Each edge's features times its blend of the weights.",
    ),
    ("Subsample", "X:T -> Y:T", "strides:i[]", "Every stride-th element along each axis."),
    ("Swish", "X:F -> Y:F", "", "X * sigmoid(X)."),
    ("TensorRemap", "X:T -> Y:T", "remap_type:i=0", "X. It is a hint for other hardware."),
]


def port(text: str) -> OpSchema.FormalParameter:
    name, _, kind = text.rstrip("?*").partition(":")
    options = OpSchema.FormalParameterOption
    return OpSchema.FormalParameter(
        name,
        kind if kind[0].isupper() else f"tensor({kind})",
        param_option={"?": options.Optional, "*": options.Variadic}.get(text[-1], options.Single),
        is_homogeneous=not text.endswith("*"),
        min_arity=0 if name == "arguments" else 1,
    )


def attribute(text: str) -> OpSchema.Attribute:
    name, kind, *default = re.split("[:=]", text.rstrip("?"))
    if default:
        value = {"i": int, "f": float, "s": str}[kind](default[0])
        return OpSchema.Attribute(name, helper.make_attribute(name, value))
    attribute_type = getattr(OpSchema.AttrType, KINDS[kind])
    return OpSchema.Attribute(name, attribute_type, required=not text.endswith("?"))


def schema(name: str, signature: str, attributes: str, summary: str) -> OpSchema:
    inputs, outputs = (list(map(port, side.split())) for side in signature.split("->"))
    variables = sorted(set(re.findall(r":([A-Z]\d?)", signature)))
    return OpSchema(
        name,
        DOMAIN,
        1,
        summary,
        inputs=inputs,
        outputs=outputs,
        type_constraints=[(v, [f"tensor({t})" for t in TYPE_CLASSES[v[0]]], "") for v in variables],
        attributes=list(map(attribute, attributes.split())),
    )


def schemas() -> list[OpSchema]:
    return [schema(*row) for row in sorted(OPERATORS)]
