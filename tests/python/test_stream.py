"""Streams, against ONNX Runtime with its outputs fed back."""

import gc
import threading

import decoders
import numpy as np
import pytest
from decoders import CARRY, KEYS, VALUES, assert_follows_onnxruntime, empty_cache, parse, steps
from oracles import assert_close, run_onnxruntime

import sard

# Past several capacities, and with few queries and many.
LENGTHS = (3, 1, 1, 1, 1, 2, 8, 1, 19, 1, 0, 1)
COPIES = {"Concat", "Expand", "Reshape", "If"}


def open_stream(model, carry=None, **options):
    return sard.Stream(sard.Session(model, threads=2, **options), carry)


def kernels(profile):
    return {row.kernel for row in profile.kernels}


def floats(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


@pytest.mark.parametrize("batch", [1, 3])
@pytest.mark.parametrize("style", decoders.STYLES)
def test_a_cache_grows_in_place(style, batch):
    model, profile = decoders.decoder(style), sard.Profile()
    stream = open_stream(model, profile=profile)
    assert stream.carry == CARRY
    assert stream.state() == {}
    runs = steps([n for n in LENGTHS if n or style != "operator"], style, batch)
    assert_follows_onnxruntime(stream, model, runs, empty_cache(style, batch))
    assert "Append" in kernels(profile)
    assert style == "operator" or not kernels(profile) & COPIES


@pytest.mark.parametrize("style", ["plain", "grouped"])
def test_half_precision(style):
    model, half = decoders.decoder(style, "float16"), {"dtype": np.float16}
    runs = steps((3, 1, 1, 9), style, **half)
    assert_follows_onnxruntime(open_stream(model), model, runs, empty_cache(style, **half), 5e-3)


def test_a_session_reads_grouped_heads_in_place_too():
    model, profile = decoders.decoder("grouped"), sard.Profile()
    session, state = sard.Session(model, profile=profile), empty_cache("grouped")
    for feeds in steps((11, 1), "grouped"):
        actual, expected = session.run(feeds | state), run_onnxruntime(model, feeds | state)
        assert_close(actual["result"], expected["result"])
        state = {name: expected[output] for output, name in CARRY.items()}
    assert "Expand" not in kernels(profile)


def test_the_branch_of_a_merged_decoder_grows_in_place():
    model, profile = decoders.decoder(is_merged=True), sard.Profile()
    runs = [f | {"use_cache": np.array([i > 0])} for i, f in enumerate(steps((3, 1, 1, 2, 1)))]
    stream = open_stream(model, profile=profile)
    assert_follows_onnxruntime(stream, model, runs + runs, empty_cache())
    assert "Concat" not in kernels(profile)
    with pytest.raises(sard.Error, match="'use_cache' has shape"):
        stream.run(runs[0] | {"use_cache": np.array([True, True])})


@pytest.mark.parametrize(
    "options", [{"check_finite": True}, {"print": "all_keys"}, {"skip_rules": "*"}]
)
def test_a_sessions_options_leave_it_right(options):
    model = decoders.decoder()
    stream = open_stream(model, **options)
    assert_follows_onnxruntime(stream, model, steps((2, 1, 1, 1)), empty_cache())


def test_the_past_is_moved_only_now_and_then():
    stream, held = open_stream(parse(LOG), {"longer": "log"}), []
    for _ in range(300):
        stream.run({"x": np.ones((4, 256), np.float32)})
        held.append(sard.memory_held())
    assert np.count_nonzero(np.diff(held[150:]) > 150 * 4 * 256) <= 3
    stream.reset()
    assert held[-1] - sard.memory_held() >= 300 * 4 * 256 * 4


def test_reset_starts_again_with_any_batch():
    model = decoders.decoder()
    stream = open_stream(model)
    for batch in (2, 3):
        runs = steps((2, 1, 1), batch=batch)
        assert_follows_onnxruntime(stream, model, runs, empty_cache(batch=batch))
        stream.reset()
        assert stream.state() == {}


def test_feeding_the_state_goes_back_or_reorders_it():
    model, runs = decoders.decoder(), list(steps((4, 1, 1, 1)))
    stream = open_stream(model)
    earlier = assert_follows_onnxruntime(stream, model, runs[:2], empty_cache())
    stream.run(runs[2])
    swapped = {name: array[::-1] for name, array in earlier.items()}
    assert_follows_onnxruntime(stream, model, [runs[2] | swapped, runs[3]], {})

    wide = {name: array.astype(np.float64) for name, array in earlier.items()}
    actual = stream.run(runs[2] | wide, outputs=["present.key", "result"])
    for name, array in actual.items():
        assert_close(array, run_onnxruntime(model, runs[2] | earlier)[name])
    assert stream.run(runs[3], outputs=[]) == {}
    assert stream.state(KEYS)[KEYS].shape[2] == 7


def test_streams_share_a_session_and_outlive_it():
    model = decoders.decoder()
    session = sard.Session(model, threads=1)
    streams, states = [sard.Stream(session) for _ in range(2)], [empty_cache()] * 2
    partial = sard.Stream(session, {"present.key": KEYS})
    del session
    gc.collect()
    for both in zip(steps((1, 1, 1)), steps((5, 1, 2)), strict=True):
        values = {VALUES: states[0][VALUES]}
        assert_follows_onnxruntime(partial, model, [both[0] | values], states[0])
        for i, feeds in enumerate(both):
            states[i] = assert_follows_onnxruntime(streams[i], model, [feeds], states[i])


LOG = """g (float[n, 256] x, float[length, 256] log) => (longer) {
    longer = Concat<axis = 0>(log, x)
}"""
# A graph in which "next" feeds "state", and how that starts for an x of [2, 3].
PAIRS = {
    "recurrent": (
        """(float[n, 3] x, float[n, 3] state) => (y, next) {
            sum = Add(state, x) next = Tanh(sum) y = Neg(next) }""",
        np.zeros((2, 3), np.float32),
    ),
    "window": (
        """(float[n, 3] x, float[n, t] state) => (y, next) <int64[1] a = {-7}, int64[1] b = {99},
                                                            int64[1] c = {1}> {
            y = Concat<axis = 1>(state, x) next = Slice(y, a, b, c) }""",
        np.zeros((2, 0), np.float32),
    ),
    "joined in front": (
        "(float[n, 3] x, float[t, 3] state) => (next) { next = Concat<axis = 0>(x, state) }",
        np.zeros((0, 3), np.float32),
    ),
    "joined to itself": (
        """(float[n, 3] x, float[n, t] state) => (y, next) {
            next = Concat<axis = 1>(state, x, state) y = Neg(state) }""",
        np.zeros((2, 0), np.float32),
    ),
    "by an amount that depends on data": (
        """(float[n, 3] x, int64[2, t] state) => (y, next) {
            positive = Relu(x) places = NonZero(positive) next = Concat<axis = 1>(state, places)
            y = NonZero(next) }""",
        np.zeros((2, 0), np.int64),
    ),
    "passed through": (
        """(float[n, 3] x, float[3] state = {1, 2, 3}) => (y, next) {
            y = Mul(x, state) next = Identity(state) }""",
        np.array([1, 2, 3], np.float32),
    ),
    "of strings": (
        """(float[n, 3] x, string[t] state) => (next) <string[1] word = {"again"}> {
            next = Concat<axis = 0>(state, word) }""",
        np.array([], object),
    ),
}


@pytest.mark.parametrize("name", PAIRS)
def test_any_pair_is_carried(name):
    graph, start = PAIRS[name]
    model = parse(f"g {graph}")
    stream = open_stream(model, {"next": "state"})
    runs = [{"x": x} for x in floats(6, 2, 3)]
    assert_follows_onnxruntime(stream, model, runs, {"state": start})


def test_large_values_change_places():
    model = parse("""g (float[9000] x, float[9000] a, float[9000] b) => (y) {
        sum = Add(a, x) y = Neg(b) }""")
    stream, xs = open_stream(model, {"sum": "b", "b": "a"}), floats(5, 9000)
    results = [stream.run({"x": x})["y"] for x in xs]
    np.testing.assert_array_equal(results[4], -(xs[1] + xs[3]))
    np.testing.assert_array_equal(stream.state()["b"], xs[0] + xs[2] + xs[4])


def test_a_sequence_starts_empty():
    model = parse(
        "g (float[2] x, seq(float[2]) items) => (more) { more = SequenceInsert(items, x) }"
    )
    stream, xs = open_stream(model, {"more": "items"}), floats(4, 2)
    assert [stream.run({"x": x}) for x in xs] == [{}] * 4
    np.testing.assert_array_equal(stream.state()["items"], xs)


def test_the_usual_names():
    pairs = {"present_0": "past_0", "present.1.decoder.key": "past_key_values.1.decoder.key"}
    names = pairs | {"present.1.encoder.key": "past_key_values.1.encoder.key"}
    inputs = ", ".join(f'float[1] "{name}"' for name in names.values())
    nodes = " ".join(f'"{output}" = Neg("{name}")' for output, name in names.items())
    outputs = ", ".join(f'"{name}"' for name in names)
    assert open_stream(parse(f"g ({inputs}) => ({outputs}) {{ {nodes} }}")).carry == pairs


@pytest.mark.parametrize("rows", [1, 50])
def test_a_run_that_fails_after_appending_changes_nothing(rows):
    model = parse("""g (float[2, n] x, int64[1] at, float[2, t] past) => (y, present) {
        present = Concat<axis = 1>(past, x) y = Gather<axis = 1>(present, at) }""")
    stream, first, second = open_stream(model), floats(2, 6), floats(2, 1)
    stream.run({"x": first, "at": [0]})
    for more in ({}, {"past": floats(2, 3)}):
        with pytest.raises(sard.Error, match="Gather"):
            stream.run({"x": floats(2, rows) + 1, "at": [99], **more})
        np.testing.assert_array_equal(stream.state()["past"], first)
    np.testing.assert_array_equal(stream.run({"x": second, "at": [6]})["y"], second)
    np.testing.assert_array_equal(stream.state()["past"], np.hstack([first, second]))


def test_a_run_that_is_interrupted_at_its_end_changes_nothing(monkeypatch):
    stream, cancel = open_stream(parse(LOG), {"longer": "log"}, print="x"), threading.Event()
    stream.run({"x": floats(1, 256)})
    refusals = []

    def interrupt(*_, **__):
        with pytest.raises(sard.Error, match="busy") as refusal:
            stream.reset()
        refusals.append(refusal)
        cancel.set()

    monkeypatch.setattr("builtins.print", interrupt)
    with sard.limits(cancel=cancel), pytest.raises(sard.Error, match="interrupted"):
        stream.run({"x": floats(2, 256)})
    assert refusals
    np.testing.assert_array_equal(stream.state()["log"], floats(1, 256))


@pytest.mark.parametrize(
    ("carry", "words"),
    [
        ({"present.kye": KEYS}, "no value named 'present.kye'; nearest: .*present.key"),
        ({KEYS: "present.key"}, "cannot feed 'present.key', which is not an input"),
        ({"present.key": KEYS, "present.value": KEYS}, "cannot both feed"),
        ({"present.key": "mask"}, r"'present.key', float32 \[.*cannot feed 'mask', float32"),
        ({"present.key": 3}, "a name must be a string"),
        ({"present.key": None}, "input"),
        ({}, "must be a dict"),
        (["present.key"], "must be a dict"),
    ],
)
def test_bad_pairs(carry, words):
    with pytest.raises(sard.Error, match=words):
        open_stream(decoders.decoder(), carry)


def test_other_mistakes():
    with pytest.raises(sard.Error, match="say which outputs feed which inputs"):
        open_stream(parse(LOG))
    with pytest.raises(sard.Error, match=r"needs a sard\.Session"):
        sard.Stream(parse(LOG))
    stream, (first, second) = open_stream(decoders.decoder()), steps((2, 1))
    with pytest.raises(sard.Error, match=f"the first run must feed '{KEYS}'"):
        stream.run()
    with pytest.raises(sard.Error, match=rf"'{KEYS}' has shape \[2, 3\], but the model takes"):
        stream.run(first | {KEYS: floats(2, 3)})
    with pytest.raises(sard.Error, match="'q' is not an input that the stream carries"):
        stream.state("q")
    stream.run(first)
    with pytest.raises(sard.Error, match=r"Concat.*\[2, 4, 2, 20\]"):  # in the model's own order
        stream.run({name: array[:1] for name, array in second.items()})


@pytest.mark.parametrize("batch", [1, 2])
def test_a_size_that_nothing_tells(batch):
    model = parse("g (float[n, 3] x, float[m, 3] h) => (next) { next = Add(h, x) }")
    stream = open_stream(model, {"next": "h"})
    with pytest.raises(sard.Error, match=r"'h' was not fed, and so started with .* \[0, 3\]"):
        stream.run({"x": floats(batch, 3)})
    stream.run(dict.fromkeys("xh", floats(batch, 3)))
    np.testing.assert_array_equal(stream.state()["h"], 2 * floats(batch, 3))
