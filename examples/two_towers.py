"""Tunes the Hugging Face hub's MiniLM to match questions with answers, by a contrastive loss.

pip install huggingface_hub tokenizers
python examples/two_towers.py TUNED.onnx
"""

import sys

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import sard

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
PAIRS = {
    "My card was stolen": "Go to the red desk",
    "I forgot my password": "Go to the green desk",
    "I want a mortgage": "Go to the blue desk",
    "Where is my refund?": "Go to the yellow desk",
}
STEPS, SHARPNESS = 12, 20.0


def tower(b: sard.Builder, encoder: sard.Model, name: str) -> sard.Value:
    """The mean of a text's tokens, at unit length. Both towers share the encoder's weights."""
    op = sard.opsets.Opset11(b)
    ids = b.input(name, "int64", ["batch", f"{name}_length"])
    mask = op.Cast(op.Cast(ids, to="bool"), to="int64")
    states = b.call(encoder, {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0})
    weights = op.Unsqueeze(op.Cast(mask, to="float32"), axes=[2])
    total = op.ReduceSum(states * weights, axes=[1], keepdims=0)
    return total / op.ReduceL2(total, axes=[1])


def main() -> None:
    encoder = sard.load(hf_hub_download(REPOSITORY, "onnx/model.onnx"))
    b = sard.Builder(opset=11)
    questions, answers = tower(b, encoder, "questions"), tower(b, encoder, "answers")
    b.output(questions @ sard.opsets.Opset11(b).Transpose(answers) * SHARPNESS, "scores")

    tokenizer = Tokenizer.from_pretrained(REPOSITORY)
    tokenizer.enable_padding()
    # Each question's class is its own answer; the rest of the batch are the wrong ones.
    batch = {"labels": np.arange(len(PAIRS))}
    for name, texts in (("questions", list(PAIRS)), ("answers", list(PAIRS.values()))):
        batch[name] = np.array([text.ids for text in tokenizer.encode_batch(texts)])
    trainer = sard.Trainer(b.model(), sard.CrossEntropy("scores", "labels"), sard.AdamW(lr=5e-5))
    for step in range(STEPS):
        print(f"step {step}: loss {trainer.step(batch):.4f}")
    trainer.model().save(sys.argv[1])


if __name__ == "__main__":
    main()
