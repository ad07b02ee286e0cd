"""Every file of the catalog, against ONNX Runtime."""

import catalog
import numpy as np
import pytest
import stages
from oracles import assert_close
from tokenizers import Tokenizer

import onnx
import sard

KOKOROS = ["kokoro", "kokoro_quantized"]
CONTINUOUS = [n for n, e in catalog.ENTRIES.items() if not e.is_quantized and n not in KOKOROS]


@pytest.mark.parametrize("model", CONTINUOUS)
def test_outputs_match_at_two_shapes(model):
    entry = catalog.ENTRIES[model]
    # Piper's vocoder magnifies rounding: either runtime is up to 3e-4 from a run in float64.
    tolerance = 1e-3 if model == "piper" else 1e-4
    session, run_onnxruntime = sard.Session(entry.path()), stages.open_onnxruntime(entry.path())
    for feeds in entry.feeds():
        actual, expected = session.run(feeds), run_onnxruntime(feeds)
        assert list(actual) == list(expected)
        for name, array in expected.items():
            assert_close(actual[name], array, tolerance, name)


def decode_greedily(run, prompt, steps):
    """Yield each step's results. The cache starts empty, and is then the runtime's own."""
    feeds = catalog.text_and_cache(np.random.default_rng(0), 1, len(prompt), past=0)
    feeds["input_ids"] = np.array([prompt])
    for length in range(len(prompt), len(prompt) + steps):
        results = run(feeds)
        yield results
        feeds = {
            "input_ids": results["logits"][:, -1:].argmax(-1),
            "attention_mask": np.ones((1, length + 1), np.int64),
            "position_ids": np.array([[length]]),
            **{
                name.replace("present", "past_key_values"): array
                for name, array in results.items()
                if name != "logits"
            },
        }


def behind_a_branch(model):
    """The hub's "merged" decoders are one If, whose branches read the outer graph's weights."""
    graph, helper = model.graph, onnx.helper
    outputs = [output.name for output in graph.output]
    for node in graph.node:
        for names in node.input, node.output:
            names[:] = [f"{name}/inner" if name in outputs else name for name in names]
    results = [helper.make_empty_tensor_value_info(f"{name}/inner") for name in outputs]
    body = helper.make_graph(graph.node, "decoder", [], results)
    graph.ClearField("node")
    graph.ClearField("value_info")
    graph.node.append(
        helper.make_node("If", ["use_cache"], outputs, then_branch=body, else_branch=body)
    )
    graph.input.append(helper.make_tensor_value_info("use_cache", onnx.TensorProto.BOOL, [1]))
    return model


def open_merged_decoder(path):
    session = sard.Session(behind_a_branch(onnx.load(path)))
    return lambda feeds: session.run(feeds | {"use_cache": feeds["position_ids"][0, :1] > 0})


@pytest.mark.parametrize("is_merged", [False, True])
def test_decoding_with_a_cache(is_merged):
    tokenizer = Tokenizer.from_pretrained("distilbert/distilgpt2")
    prompt, path = (
        tokenizer.encode("One, two, three, four,").ids,
        catalog.ENTRIES["distilgpt2"].path(),
    )
    ours = decode_greedily(
        open_merged_decoder(path) if is_merged else sard.Session(path).run, prompt, 12
    )
    theirs = decode_greedily(stages.open_onnxruntime(path), prompt, 12)
    tokens = []
    for actual, expected in zip(ours, theirs, strict=True):
        for name, array in expected.items():
            assert_close(actual[name], array, 1e-4, name)
        tokens.append(actual["logits"][0, -1].argmax())
    assert tokenizer.decode(tokens).startswith(" five, six, seven,")


@pytest.mark.parametrize("is_merged", [False, True])
def test_decoding_with_a_cache_that_grows_in_place(is_merged):
    path, profile = catalog.ENTRIES["distilgpt2"].path(), sard.Profile()
    model = behind_a_branch(onnx.load(path)) if is_merged else path
    stream = sard.Stream(sard.Session(model, profile=profile))

    def run(feeds):
        fresh = {name: array for name, array in feeds.items() if name not in stream.carry.values()}
        branch = {"use_cache": feeds["position_ids"][0, :1] > 0} if is_merged else {}
        return stream.run(fresh | branch)

    prompt = list(range(100, 120))
    ours = decode_greedily(run, prompt, 30)
    theirs = decode_greedily(stages.open_onnxruntime(path), prompt, 30)
    for actual, expected in zip(ours, theirs, strict=True):
        assert_close(actual["logits"], expected["logits"], 1e-4)
        for output, state in zip(stream.carry, stream.state().values(), strict=True):
            assert_close(state, expected[output], 1e-4, output)
    assert "Concat" not in {row.kernel for row in profile.kernels}


@pytest.mark.parametrize("model", ["minilm_quantized", *KOKOROS])
def test_each_stage_matches_between_the_graphs_steps(model):
    entry = catalog.ENTRIES[model]
    graph = onnx.load(entry.path())
    steps = stages.inputs_of(graph, "DynamicQuantizeLinear", "DynamicQuantizeLSTM")
    steps += stages.kokoro_steps(graph)
    # These quantize their state at each step, where no cut reaches: allow for a level of it.
    layers = stages.outputs_of(graph, "DynamicQuantizeLSTM")
    tolerances = dict.fromkeys(steps, 1e-4) | dict.fromkeys(layers, 2 / 255)
    for feeds in entry.feeds():
        stages.assert_stages_match(graph, feeds, tolerances, 1e-4)


def test_kokoro_speaks_for_as_long_as_in_onnxruntime():
    entry = catalog.ENTRIES["kokoro"]
    session, run_onnxruntime = sard.Session(entry.path()), stages.open_onnxruntime(entry.path())
    for feeds in entry.feeds():
        waveform = session.run(feeds)["waveform"]
        assert waveform.shape == run_onnxruntime(feeds)["waveform"].shape
        assert np.isfinite(waveform).all()
