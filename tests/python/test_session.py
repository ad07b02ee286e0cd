import gc
import itertools
import multiprocessing
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from networks import examples, mlp
from onnx.helper import make_node
from oracles import assert_close, make_model, one_node, run_onnxruntime

import sard
from onnx import TensorProto, helper

PAIR = {"a": np.float32([[1, 2, 3], [4, 5, 6]]), "b": np.float32([[10, 20, 30], [40, 50, 60]])}


def echo(dtype, shape=("n", "m")):
    b = sard.Builder()
    b.output(b.input("x", dtype, shape), "y")
    return sard.Session(b.model())


def two_branches():
    nodes = [make_node("Neg", "a", "n"), make_node("Abs", "n", "y"), make_node("Neg", "b", "z")]
    return sard.Session(make_model(nodes, PAIR, {"w": np.float32(7)}, outputs=("z", "y")))


def test_any_value_can_be_fetched():
    session = two_branches()
    assert list(session.run(PAIR)) == ["z", "y"]
    results = session.run(PAIR, ["n", "a", "w", "n"])
    assert {k: v.tolist() for k, v in results.items()} == {
        "n": (-PAIR["a"]).tolist(),
        "a": PAIR["a"].tolist(),
        "w": 7,
    }
    assert not np.shares_memory(results["a"], PAIR["a"])


def test_only_the_inputs_that_are_needed_are_required():
    session = two_branches()
    assert_close(session.run({"b": PAIR["b"]}, "z")["z"], -PAIR["b"])
    with pytest.raises(sard.Error, match=r"the input 'a', float32 \[2, 3\], is missing"):
        session.run({"b": PAIR["b"]})


@pytest.mark.parametrize(
    ("feeds", "outputs", "message"),
    [
        ({**PAIR, "c": 1}, None, "no input named 'c'; it takes 'a', 'b'"),
        (PAIR, ["yy"], "no value named 'yy'; nearest: 'y'"),
        (PAIR, [3], "a name must be a string"),
        (PAIR, 3, "names must be"),
        (PAIR, ["\ud800"], "not valid Unicode"),
        ({3: 1}, None, "a name must be a string"),
        ([1, 2], None, "must be a dict"),
        ({**PAIR, "a": np.zeros((2, 4))}, None, r"'a' has shape \[2, 4\], but .* takes \[2, 3\]"),
        ({**PAIR, "a": np.zeros((5, 3))}, None, "its batch size is fixed"),
        ({**PAIR, "a": np.zeros(6)}, None, r"'a' has shape \[6\]"),
        ({**PAIR, "a": np.zeros((2, 3), np.int32)}, None, "'a' is int32, but .* takes float32"),
        ({**PAIR, "a": [[1, 2], [3]]}, None, "'a' is not an array"),
        ({**PAIR, "a": "text"}, None, "'a' must hold numbers"),
        ({**PAIR, "a": None}, None, "'a' must hold numbers"),
    ],
)
def test_mistakes_are_named_and_leave_the_session_usable(feeds, outputs, message):
    session = two_branches()
    for _ in range(2):
        with pytest.raises(sard.Error, match=message):
            session.run(feeds, outputs)
        assert_close(session.run(PAIR)["z"], -PAIR["b"])


@pytest.mark.parametrize(
    ("options", "message"),
    [({"threads": -1}, "threads"), ({"threads": "2"}, "threads"), ({"device": "tpu"}, "tpu")],
)
def test_bad_options(options, message):
    with pytest.raises(sard.Error, match=message):
        sard.Session(mlp(), **options)


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def test_every_layout_of_an_array():
    a, session = PAIR["a"], echo("float32")
    unaligned = np.frombuffer(b"." + a.tobytes(), np.float32, offset=1).reshape(a.shape)
    for given in [
        np.asfortranarray(a),
        a[::-1].copy()[::-1],
        np.repeat(a, 2, axis=1)[:, ::2],
        a.astype(">f4"),
        a.astype(">f8"),
        unaligned,
        a.astype(int).tolist(),
        OnlyDLPack(a),
    ]:
        assert_close(session.run({"x": given})["y"], a, 0)
    assert_close(echo("float32", ()).run({"x": 2})["y"], np.array(2, np.float32), 0)


def test_integers_narrow_only_if_they_fit():
    session = echo("uint8", ["n"])
    assert_close(session.run({"x": np.int64([0, 255])})["y"], np.uint8([0, 255]))
    for bad in [np.int64([256]), np.int64([-1]), [256], [0.5], np.float64([1])]:
        with pytest.raises(sard.Error, match="'x'"):
            session.run({"x": bad})


def test_sizes_that_share_a_name_may_still_differ():
    b = sard.Builder()
    x, y = (b.input(name, "float32", ["n", 3]) for name in "ab")
    b.output(b.op("Relu", [x * y + x]), "y")
    b.output(b.op("Shape", [x + y]), "shape")
    session = sard.Session(b.model())
    for rows in [(2, 2), (1, 2), (2, 1), (1, 0), (1, 2), (2, 2)]:
        feeds = {name: PAIR[name][:count] for name, count in zip("ab", rows, strict=True)}
        expected, results = feeds["a"] * feeds["b"] + feeds["a"], session.run(feeds)
        assert_close(results["y"], expected)
        assert tuple(results["shape"]) == expected.shape
    for _ in range(2):
        with pytest.raises(sard.Error, match=r"Mul node.*\[2, 3\] and \[4, 3\] do not broadcast"):
            session.run({"a": PAIR["a"], "b": np.zeros((4, 3))})


def test_an_input_of_unknown_rank():
    model = one_node("Transpose", {"x": PAIR["a"]})
    model.graph.input[0].type.tensor_type.ClearField("shape")
    session = sard.Session(model)
    for x in [PAIR["a"], PAIR["a"][0], PAIR["a"][None]]:
        assert_close(session.run({"x": x})["y"], x.T)


def test_shapes_fed_as_data_may_change_on_every_run():
    b = sard.Builder()
    x = b.input("x", "float32", [2, 3])
    kept = b.op("Exp", [x])
    y = kept
    for name in ["first", "second"]:
        y = b.op("Reshape", [y + 1, b.input(name, "int64", [None])])
        b.output(y, f"after_{name}")
    b.output(b.op("ReduceSum", [y]) * b.op("ReduceSum", [kept]), "y")
    model = b.model()
    session = sard.Session(model)
    for first, second in [([6], [3, 2]), ([1, -1], [6, 1]), ([3, 2], [-1]), ([6], [2, 3])]:
        feeds = {"x": PAIR["a"], "first": np.int64(first), "second": np.int64(second)}
        for actual, expected in zip(
            session.run(feeds).values(), run_onnxruntime(model, feeds).values(), strict=True
        ):
            assert_close(actual, expected)


def test_more_shapes_than_are_cached_and_an_empty_batch():
    session, x = sard.Session(mlp()), examples(150)["x"]
    expected = run_onnxruntime(mlp(), {"x": x})["logits"]
    for count in [*range(150), 1, 0]:
        assert_close(session.run({"x": x[:count]})["logits"], expected[:count])


def test_stale_shapes_in_the_file_are_ignored():
    model = make_model([make_node("Neg", "a", "n"), make_node("Shape", "n", "y")], PAIR)
    model.graph.value_info.append(helper.make_tensor_value_info("n", TensorProto.FLOAT, [9]))
    assert sard.Session(model).run(PAIR)["y"].tolist() == [2, 3]


def test_a_very_deep_graph():
    count = 30_000
    nodes = [make_node("Mul", [f"v{i}", "c"], [f"v{i + 1}"]) for i in range(count)]
    feeds = {"v0": np.float32([3])}
    model = make_model(nodes[::-1], feeds, {"c": np.float32(-1)}, [f"v{count}"])
    assert sard.Session(model).run(feeds)[f"v{count}"].tolist() == [3]


def test_all_missing_operators_are_listed_at_once():
    inner = helper.make_graph(
        [make_node("Third", "a", "i")], "g", [], [helper.make_empty_tensor_value_info("i")]
    )
    nodes = [
        make_node("First", "a", "p"),
        make_node("First", "p", "q"),
        make_node("Second", "q", "y", domain="my", body=inner),
    ]
    model = sard.load(make_model(nodes, PAIR))
    for use in [sard.Session, lambda m: sard.Trainer(m, "y")]:
        with pytest.raises(
            sard.Error, match=r"3 operators that sard lacks: First, Third, my\.Second"
        ):
            use(model)


def wide_product():
    rng = np.random.default_rng(0)
    x, w = rng.standard_normal((2, 128, 128), np.float32)
    return sard.Session(one_node("MatMul", {"x": x}, {"w": w}, symbolic=[0]), threads=2), x, w


def test_many_threads_share_one_session():
    session, x, w = wide_product()
    counts = np.random.default_rng(0).integers(1, 128, 100)
    with ThreadPoolExecutor(6) as pool:
        results = pool.map(lambda count: session.run({"x": x[:count]})["y"], counts)
    for count, result in zip(counts, results, strict=True):
        assert_close(result, x[:count] @ w)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_session_survives_fork():
    session, x, _ = wide_product()
    expected = session.run({"x": x})["y"]
    child = multiprocessing.get_context("fork").Process(
        target=lambda: assert_close(session.run({"x": x})["y"], expected), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_ctrl_c_stops_a_run():
    b = sard.Builder()
    y = x = b.input("x", "float32", ["n", "n"])
    for _ in range(5000):  # some minutes of work, unless it is stopped
        y = y @ x
    b.output(y, "y")
    session = sard.Session(b.model(), threads=1)
    assert session.run({"x": [[1.0]]})["y"] == 1
    former = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            session.run({"x": np.eye(800, dtype=np.float32)})
    finally:
        signal.signal(signal.SIGALRM, former)
    assert session.run({"x": [[1.0]]})["y"] == 1


@pytest.mark.parametrize("order", list(itertools.permutations(["builder", "model", "session"])))
def test_objects_may_be_freed_in_any_order(order):
    held = {"builder": sard.Builder()}
    held["builder"].output(held["builder"].parameter("w", PAIR["a"]) * 2, "y")
    held["model"] = held["builder"].model()
    held["session"] = sard.Session(held["model"])
    result = held["session"].run()["y"][1]
    for name in order:
        del held[name]
        gc.collect(0)
        if "session" in held:
            assert_close(held["session"].run()["y"], 2 * PAIR["a"])
    assert_close(result, 2 * PAIR["a"][1])


def test_repeated_runs_give_arrays_of_their_own_and_follow_every_change():
    x = np.zeros((2, 3), np.float32)
    session = sard.Session(one_node("Neg", {"x": x}, symbolic=(0,)))
    feeds = [
        x + 1,
        x + 2,
        x + 3,
        (x + 4)[::-1],
        x.astype(float) + 5,
        x[:1] + 6,
        x + 7,
        x + 8,
        x + 9,
    ]
    results = [session.run({"x": array})["y"] for array in feeds]
    for array, result in zip(feeds, results, strict=True):
        np.testing.assert_array_equal(result, -array)
    with pytest.raises(sard.Error, match="no input named 'z'"):
        session.run({"x": x, "z": x})


def test_repeated_runs_whose_sizes_depend_on_data():
    x = np.array([0, 1, 0], np.float32)
    session = sard.Session(one_node("NonZero", {"x": x}))
    found = [session.run({"x": array})["y"].tolist() for array in (x, x, x, x + 1, x)]
    assert found == [[[1]], [[1]], [[1]], [[0, 1, 2]], [[1]]]


def resident_bytes():
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024


def test_memory_is_reused_between_sizes_that_depend_on_data():
    b = sard.Builder()
    x = b.input("x", "float32", ["n"])
    keep = b.input("keep", "bool", [2])
    layers, early = 60, None
    for _ in range(layers):
        x = x + b.onnx.ReduceSum(b.onnx.Compress(x[:2] * 0 + 1, keep))
        early = x.T if early is None else early
    b.output(x - early, "y")
    data = np.zeros(2**19, np.float32)
    session, before = sard.Session(b.model()), resident_bytes()
    assert (session.run({"x": data, "keep": [True, True]})["y"] == 2 * (layers - 1)).all()
    assert resident_bytes() - before < layers * data.nbytes / 3
