"""Decoding with distilgpt2 and embedding with MiniLM, for either runtime. Imports neither."""

from collections.abc import Callable
from typing import Any

import numpy as np
from workloads import Batch

Run = Callable[[Batch], list[Any]]  # gives the outputs in the model's order

PROMPT = (464, 2106, 286, 262, 13570, 1803, 6140, 287)
TOKENS = 160  # more shapes than a sard session keeps bound, so that each token pays for binding
LONG_CONTEXT = 800  # tokens, half way through
CACHE_NAMES = [f"past_key_values.{layer}.{part}" for layer in range(6) for part in ("key", "value")]
EMPTY_CACHE = np.zeros((1, 12, 0, 64), np.float32)


def decode(run: Run, tokens: Any, cache: list[Any]) -> list[float]:
    """Greedily; gives the logit of each token it chose. A run that keeps the cache gives none."""
    chosen, first = [], cache[0].shape[2] + tokens.size
    for length in range(first, first + TOKENS):
        logits, *cache = run(
            {
                "input_ids": tokens,
                "attention_mask": np.ones((1, length), np.int64),
                "position_ids": np.arange(length - tokens.size, length)[None],
                **dict(zip(CACHE_NAMES, cache, strict=bool(cache))),
            }
        )
        tokens = logits[:, -1:].argmax(-1)
        chosen.append(float(logits[0, -1, tokens.item()]))
    return chosen


def decoding(run: Run, prompt: Batch) -> Callable[[], Any]:
    """Each call decodes from the prompt."""
    return lambda: decode(run, prompt["input_ids"], [EMPTY_CACHE] * len(CACHE_NAMES))


def long_decoding(run: Run, prompt: Batch) -> Callable[[], Any]:
    """The same behind a cache of random numbers, so that no long prompt is timed."""
    past = LONG_CONTEXT - TOKENS // 2 - prompt["input_ids"].size
    shape = (len(CACHE_NAMES), 1, 12, past, 64)
    cache = list(np.random.default_rng(0).standard_normal(shape, np.float32))
    return lambda: decode(run, prompt["input_ids"], cache)


def embedding(run: Run, inputs: Batch) -> Callable[[], Any]:
    """Each call gives the state of each text's first token."""
    return lambda: run(inputs)[0][:, 0]


TASKS = {"decoding": decoding, "long decoding": long_decoding, "embedding": embedding}
