"""Teaches GPT-2 a few facts through LoRA, merges the adapters, and decodes in ONNX Runtime.

pip install onnxruntime tokenizers
python examples/lora.py DISTILGPT2.onnx MERGED.onnx

The model is an export without a cache, from `input_ids` of any length to `logits`.
"""

import sys

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

import sard

FACTS = {"Orvane": " copper lamps.", "Tessaly": " blue honey.", "Quillon": " paper boats."}
PROMPT = "The town of {} is known for"
STEPS, IGNORED = 25, -100


def main() -> None:
    source, destination = sys.argv[1:]
    tokenizer = Tokenizer.from_pretrained("distilbert/distilgpt2")
    texts = [tokenizer.encode(PROMPT.format(town) + fact).ids for town, fact in FACTS.items()]
    length = max(map(len, texts))
    labels = np.array([text + [IGNORED] * (length - len(text)) for text in texts])
    batch = {"input_ids": labels.clip(0), "labels": labels}

    model = sard.add_lora(sard.rebatch(source), rank=8, alpha=16, targets=["c_attn", "c_fc"])
    loss = sard.CrossEntropy("logits", "labels", shift=1)
    trainer = sard.Trainer(model, loss, sard.AdamW(lr=3e-3))
    for step in range(STEPS):
        print(f"step {step}: loss {trainer.step(batch):.3f}")
    sard.merge_lora(trainer.model()).save(destination)

    session = onnxruntime.InferenceSession(destination)
    for town in FACTS:
        tokens = tokenizer.encode(PROMPT.format(town)).ids
        for _ in range(3):
            (logits,) = session.run(["logits"], {"input_ids": np.array([tokens])})
            tokens.append(int(logits[0, -1].argmax()))
        print(tokenizer.decode(tokens))


if __name__ == "__main__":
    main()
