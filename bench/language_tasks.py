"""Decoding with distilgpt2 and embedding with MiniLM, for either runtime. Imports neither."""

from collections.abc import Callable
from typing import Any

import numpy as np
from workloads import Batch

Run = Callable[[Batch], list[Any]]  # gives the outputs in the model's order

PROMPT = (464, 2106, 286, 262, 13570, 1803, 6140, 287)
TOKENS = 160  # more shapes than a sard session keeps bound, so that each token pays for binding
CACHE_NAMES = [f"past_key_values.{layer}.{part}" for layer in range(6) for part in ("key", "value")]
EMPTY_CACHE = np.zeros((1, 12, 0, 64), np.float32)


def decoding(run: Run, prompt: Batch) -> Callable[[], Any]:
    """Each call decodes greedily from the prompt, and gives the logit of each token it chose."""

    def decode() -> list[float]:
        tokens, cache = prompt["input_ids"], [EMPTY_CACHE] * len(CACHE_NAMES)
        chosen = []
        for length in range(tokens.size, tokens.size + TOKENS):
            logits, *cache = run(
                {
                    "input_ids": tokens,
                    "attention_mask": np.ones((1, length), np.int64),
                    "position_ids": np.arange(length - tokens.size, length)[None],
                    **dict(zip(CACHE_NAMES, cache, strict=True)),
                }
            )
            tokens = logits[:, -1:].argmax(-1)
            chosen.append(float(logits[0, -1, tokens.item()]))
        return chosen

    return decode


def embedding(run: Run, inputs: Batch) -> Callable[[], Any]:
    """Each call gives the state of each text's first token."""
    return lambda: run(inputs)[0][:, 0]


TASKS = {"decoding": decoding, "embedding": embedding}
