"""Files that people really have, from the hub or exported once, and seeded inputs for them.

for entry in catalog.ENTRIES.values():
    for feeds in entry.feeds():
        sard.Session(entry.path()).run(feeds)
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from model_cache import cached

import onnx

MINILM = "Xenova/all-MiniLM-L6-v2"
KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
PIPER = ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx")


@dataclass(frozen=True)
class Entry:
    name: str
    write: Callable  # downloads or exports the file, and gives its path
    draw: Callable  # makes feeds from a random generator and some sizes
    sizes: tuple  # the sizes of each run
    is_quantized: bool = False  # if so, two runtimes agree only up to levels rounded the other way

    def feeds(self):
        """Inputs at two shapes. The first has a batch of one."""
        return [self.draw(np.random.default_rng(0), *sizes) for sizes in self.sizes]

    def path(self):
        return Path(self.write(self))


def hub(repository, file):
    return lambda _: hf_hub_download(repository, file)


def exported(entry):
    def write(path):
        import pretrained  # noqa: PLC0415 (PyTorch is slow to import)

        # A size of 0 or 1 would be baked into the export, so the second feeds are traced.
        getattr(pretrained, entry.name)(entry.feeds()[1], path)

    return cached(f"{entry.name}/model.onnx", [Path(__file__).with_name("pretrained.py")], write)


def fix_noise(model):
    """Replace each RandomNormalLike by the first entries of one seeded table."""
    make, nodes = onnx.helper.make_node, []
    for node in model.graph.node:
        if node.op_type != "RandomNormalLike":
            nodes.append(node)
            continue
        like, noise = node.input[0], node.output[0]
        nodes += [
            make("Shape", [like], [f"{noise}/shape"]),
            make("ReduceProd", [f"{noise}/shape"], [f"{noise}/count"]),
            make("Slice", ["noise/table", "noise/start", f"{noise}/count"], [f"{noise}/flat"]),
            make("Reshape", [f"{noise}/flat", f"{noise}/shape"], [noise]),
        ]
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)
    table = np.random.default_rng(0).standard_normal(2**18, np.float32)
    for name, array in ("noise/table", table), ("noise/start", np.array([0])):
        model.graph.initializer.append(onnx.numpy_helper.from_array(array, name))
    return model


def piper(_):
    def write(path):
        onnx.save(fix_noise(onnx.load(hf_hub_download(*PIPER))), path)

    return cached("piper/model.onnx", [__file__], write)


def padding(batch, length):
    """A mask whose every row is one shorter than the one before."""
    return (np.arange(length) < length - np.arange(batch)[:, None]).astype(np.int64)


def tokens(random, batch, length):
    return {"input_ids": random.integers(1000, 9000, (batch, length))}


def text(random, batch, length):
    return {**tokens(random, batch, length), "attention_mask": padding(batch, length)}


def text_pairs(random, batch, length):
    return {**text(random, batch, length), "token_type_ids": random.integers(0, 2, (batch, length))}


def text_and_cache(random, batch, length, past):
    return {
        **tokens(random, batch, length),
        "attention_mask": padding(batch, past + length),
        "position_ids": np.tile(np.arange(past, past + length), (batch, 1)),
        **{
            f"past_key_values.{layer}.{part}": random.standard_normal((batch, 12, past, 64), "f")
            for layer in range(6)
            for part in ("key", "value")
        },
    }


def text_and_source(random, batch, length, source_length):
    return {
        **tokens(random, batch, length),
        "encoder_hidden_states": 0.2 * random.standard_normal((batch, source_length, 512), "f"),
        "encoder_attention_mask": padding(batch, source_length),
    }


def images(random, batch, height=224, width=224):
    return {"pixel_values": random.standard_normal((batch, 3, height, width), "f")}


def padded_images(random, batch, height, width):
    mask = np.ones((batch, height, width), np.int64)
    mask[1:, :, 2 * width // 3 :] = 0
    return {**images(random, batch, height, width), "pixel_mask": mask}


def spectrograms(random, batch):
    return {"input_features": 0.5 * random.standard_normal((batch, 80, 3000), "f")}


def text_and_speech(random, batch, length):
    states = random.standard_normal((batch, 1500, 384), "f")
    return {**tokens(random, batch, length), "encoder_hidden_states": states}


def piper_phonemes(random, batch, length):
    return {
        "input": random.integers(14, 60, (batch, length)),
        "input_lengths": padding(batch, length).sum(1),
        "scales": np.array([0.667, 1, 0.8], np.float32),  # of the noise, the durations, their noise
    }


def kokoro_phonemes(random, length):
    """A seeded vector stands for a voice. The file draws no noise of its own."""
    return {
        "input_ids": np.pad(random.integers(43, 69, (1, length)), [(0, 0), (1, 1)]),
        "style": 0.1 * random.standard_normal((1, 256), "f"),
        "speed": np.ones(1, np.float32),
    }


SENTENCES, PHRASES = ((1, 7), (3, 16)), ((4,), (11,))
ENTRIES = {
    entry.name: entry
    for entry in (
        Entry("minilm", hub(MINILM, "onnx/model.onnx"), text_pairs, SENTENCES),
        Entry(
            "minilm_quantized",
            hub(MINILM, "onnx/model_quantized.onnx"),
            text_pairs,
            SENTENCES,
            is_quantized=True,
        ),
        Entry("distilgpt2", exported, text_and_cache, ((1, 5, 0), (2, 3, 4))),
        Entry("t5_encoder", exported, text, SENTENCES),
        Entry("t5_decoder", exported, text_and_source, ((1, 1, 7), (2, 5, 11))),
        Entry("vit", exported, images, ((1,), (2,))),
        Entry("detr", exported, padded_images, ((1, 161, 213), (2, 192, 256))),
        Entry("whisper_encoder", exported, spectrograms, ((1,), (2,))),
        Entry("whisper_decoder", exported, text_and_speech, ((1, 1), (2, 5))),
        Entry("piper", piper, piper_phonemes, ((1, 9), (2, 21))),
        Entry("kokoro", hub(KOKORO, "onnx/model.onnx"), kokoro_phonemes, PHRASES),
        Entry(
            "kokoro_quantized",
            hub(KOKORO, "onnx/model_quantized.onnx"),
            kokoro_phonemes,
            PHRASES,
            is_quantized=True,
        ),
    )
}
