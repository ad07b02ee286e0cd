"""Checks the first and second derivatives of a few nodes along random directions."""

from dataclasses import dataclass, field, replace

import numpy as np
from oracles import assert_close, declare, run_onnxruntime

import onnx
import sard
from onnx import TensorProto, helper, numpy_helper

# Each is the step of the central difference, and the error allowed against the gradient's norm.
FLOAT64 = (1e-6, 1e-5)
FLOAT32 = (1e-3, 5e-3)
# For a straight-through gradient: the step spans many levels of the quantizer.
ACROSS_LEVELS = (0.5, 5e-2)
THROUGH_LEVELS = (0.1, 1e-1)  # the same where what follows is not linear


@dataclass
class Case:
    """Inputs are float64 wherever ONNX allows it. Those in `fixed` become initializers."""

    nodes: list
    inputs: dict
    outputs: list
    opsets: dict
    fixed: set = field(default_factory=set)
    precision: tuple | None = None
    name: str = ""
    may_narrow: bool = True  # an attribute may have to have the type of an input
    has_open_sizes: bool = False

    def feeds(self):
        return {k: a for k, a in self.inputs.items() if is_float(a) and k not in self.fixed}

    def narrowed(self):
        narrow = {k: a.astype(np.float32) for k, a in self.inputs.items() if a.dtype == np.float64}
        return replace(self, inputs=self.inputs | narrow)

    def model(self):
        feeds = self.feeds()
        graph = helper.make_graph(
            self.nodes,
            "case",
            [declare(k, a, range(a.ndim * self.has_open_sizes)) for k, a in feeds.items()],
            [helper.make_empty_tensor_value_info(name) for name in self.outputs],
            [numpy_helper.from_array(a, k) for k, a in self.inputs.items() if k not in feeds],
        )
        imports = [helper.make_opsetid(*pair) for pair in self.opsets.items()]
        return helper.make_model(graph, opset_imports=imports, ir_version=12)


def is_float(array):
    return isinstance(array, np.ndarray) and array.dtype in (np.float32, np.float64)


def run(model, feeds):
    return sard.Session(model, threads=1).run(feeds)


def with_objective(model, results, name):
    """Adds the sum of y * (a + b * y) over `results`, in float64, with a and b random.

    The square makes the gradient that arrives depend on the inputs, so that a second derivative
    goes back through every node of the first.
    """
    rng, model, terms = np.random.default_rng(0), onnx.ModelProto.FromString(model), []
    for output, y in results.items():
        p = f"{name}/{output}/"
        a, b = rng.standard_normal((2, *y.shape))
        b = b / np.abs(y).max(initial=1)
        model.graph.initializer.extend(
            numpy_helper.from_array(np.asarray(x), p + k) for k, x in (("a", a), ("b", b))
        )
        model.graph.node.extend([
            helper.make_node("Cast", [output], [p + "y"], to=TensorProto.DOUBLE),
            helper.make_node("Mul", [p + "b", p + "y"], [p + "by"]),
            helper.make_node("Add", [p + "a", p + "by"], [p + "factor"]),
            helper.make_node("Mul", [p + "y", p + "factor"], [p + "terms"]),
            helper.make_node("ReduceSum", [p + "terms"], [p + "sum"], keepdims=0),
        ])  # fmt: skip
        terms.append(p + "sum")
    model.graph.node.append(helper.make_node("Sum", terms, [name]))
    del model.graph.output[:]
    model.graph.output.append(helper.make_tensor_value_info(name, TensorProto.DOUBLE, []))
    return sard.load(model)


def float_results(case):
    return {k: y for k, y in run(case.model(), case.feeds()).items() if is_float(y)}


def objective_of(case):
    return with_objective(case.model().SerializeToString(), float_results(case), "first")


def differentiate(objective, feeds):
    """The gradient model, and the gradients by their outputs' names, in the order of `feeds`."""
    model = sard.grad(objective, objective.outputs[0].name, list(feeds))
    return model, dict(list(run(model, feeds).items())[1:])


def assert_follows_differences(objective, feeds, gradients, precision):
    (step, tolerance), rng = precision, np.random.default_rng(1)
    session = sard.Session(objective, threads=1)
    norms = [np.linalg.norm(gradient) for gradient in gradients.values()]
    for (name, x), (output, gradient), norm in zip(
        feeds.items(), gradients.items(), norms, strict=True
    ):
        assert (gradient.shape, gradient.dtype) == (x.shape, x.dtype), output
        for direction in rng.choice([-1, 1], (2, *x.shape)) * rng.uniform(0.5, 1, (2, *x.shape)):
            size = step * np.minimum(np.abs(x).max(initial=0) or 1, 1)
            moved = (np.asarray(x + sign * size * direction, x.dtype) for sign in (1, -1))
            (above,), (below,) = (session.run({**feeds, name: m}).values() for m in moved)
            slope, expected = np.sum(gradient * direction), (above - below) / (2 * size)
            rounding = 0.02 * (max(norms) + abs(above))
            assert abs(slope - expected) <= tolerance * (norm + rounding), (output, slope, expected)


def precision_of(case):
    arrays = [*case.feeds().values(), *float_results(case).values()]
    return case.precision or (FLOAT64 if all(a.dtype == np.float64 for a in arrays) else FLOAT32)


def assert_derivatives(case):
    """Gives the first gradients."""
    feeds, objective, precision = case.feeds(), objective_of(case), precision_of(case)
    model, gradients = differentiate(objective, feeds)
    assert_follows_differences(objective, feeds, gradients, precision)
    of_gradients = with_objective(model.to_bytes(), gradients, "second")
    _, seconds = differentiate(of_gradients, feeds)
    if precision in (FLOAT64, FLOAT32):
        assert_follows_differences(of_gradients, feeds, seconds, precision)
    return gradients


def runs_alike_in_onnxruntime(objective, feeds):
    try:
        theirs = run_onnxruntime(objective, feeds)["first"]
    except Exception:
        return False
    return np.isclose(theirs, run(objective, feeds)["first"], rtol=1e-4, atol=1e-4)


def assert_gradient_is_portable(case):
    """The float32 gradient model is valid, and runs in ONNX Runtime if the case itself does."""
    case = case.narrowed() if case.may_narrow else case
    feeds, objective = case.feeds(), objective_of(case)
    model, gradients = differentiate(objective, feeds)
    onnx.checker.check_model(model.to_bytes(), full_check=True)
    if runs_alike_in_onnxruntime(objective, feeds):
        theirs = run_onnxruntime(model, feeds)
        joined = (np.concatenate([g[k].ravel() for k in gradients]) for g in (gradients, theirs))
        assert_close(*joined, 1e-3)
