"""Fine-tunes the Hugging Face hub's ONNX file of MiniLM to tell 77 banking intents apart.

    pip install huggingface_hub tokenizers
    python examples/banking77.py FOLDER

FOLDER holds train.csv and test.csv of Banking77, by PolyAI (Casanueva et al., 2020), CC BY 4.0:
see banking_data in https://github.com/PolyAI-LDN/task-specific-datasets.
"""

import argparse
import csv
import time
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

import sard

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WIDTH, CLASSES = 384, 77
EPOCHS, BATCH_SIZE, PEAK_RATE, WARM_UP = 2, 32, 2e-4, 0.1
BUCKET_SIZE = 20 * BATCH_SIZE

Example = tuple[list[int], int]  # tokens and label
Batch = dict[str, NDArray[np.int64]]


def read_examples(path: Path) -> list[Example]:
    tokenizer = Tokenizer.from_pretrained(REPOSITORY)
    tokenizer.no_padding()
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    intents = sorted({row["category"] for row in rows})
    if len(intents) != CLASSES:
        raise SystemExit(f"{path} has {len(intents)} categories, not {CLASSES}")
    return [(tokenizer.encode(row["text"]).ids, intents.index(row["category"])) for row in rows]


def pad(examples: list[Example]) -> Batch:
    length = max(len(tokens) for tokens, _ in examples)
    ids = np.array([tokens + [0] * (length - len(tokens)) for tokens, _ in examples])
    return {
        "input_ids": ids,
        "attention_mask": (ids != 0).astype(np.int64),
        "token_type_ids": np.zeros_like(ids),
        "labels": np.array([label for _, label in examples]),
    }


def make_batches(examples: list[Example], seed: int) -> list[Batch]:
    """Shuffled batches. Sorting each bucket by length leaves little to pad."""
    random = np.random.default_rng(seed)
    shuffled = [examples[i] for i in random.permutation(len(examples))]
    batches = []
    for start in range(0, len(shuffled), BUCKET_SIZE):
        bucket = sorted(shuffled[start : start + BUCKET_SIZE], key=lambda example: len(example[0]))
        batches += [pad(bucket[i : i + BATCH_SIZE]) for i in range(0, len(bucket), BATCH_SIZE)]
    return [batches[i] for i in random.permutation(len(batches))]


def load_data(folder: Path) -> tuple[list[Batch], list[Batch]]:
    """The training batches of all epochs, and the test batches."""
    train, test = read_examples(folder / "train.csv"), read_examples(folder / "test.csv")
    steps = [batch for epoch in range(EPOCHS) for batch in make_batches(train, seed=epoch)]
    return steps, make_batches(test, seed=0)


def learning_rate(step: int, steps: int) -> float:
    """Rises linearly to the peak, then falls linearly towards zero."""
    return PEAK_RATE * min((step + 1) / (WARM_UP * steps), (1 - step / steps) / (1 - WARM_UP))


def initial_head() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    weight = np.random.default_rng(0).normal(0, 0.02, (WIDTH, CLASSES))
    return weight.astype(np.float32), np.zeros(CLASSES, np.float32)


def add_head(encoder: str, weight: NDArray[np.float32], bias: NDArray[np.float32]) -> sard.Model:
    """Adds the output "logits": a linear layer on the mean of the tokens that are not padding."""
    b = sard.Builder.from_model(encoder)
    op = sard.opsets.Opset11(b)  # b.onnx at the file's opset, where axes are attributes
    with b.scope("head"):
        mask = op.Unsqueeze(op.Cast("attention_mask", to="float32"), axes=[2])
        total = op.ReduceSum(b.value("last_hidden_state") * mask, axes=[1], keepdims=0)
        mean = total / op.ReduceSum(mask, axes=[1], keepdims=0)
        logits = mean @ b.parameter("weight", weight) + b.parameter("bias", bias)
    b.output(logits, "logits")
    return b.model()


def main() -> None:
    parser = argparse.ArgumentParser(description="Fine-tune MiniLM on Banking77.")
    parser.add_argument("folder", type=Path, help="holds train.csv and test.csv")
    parser.add_argument("-o", "--output", default="banking77.onnx")
    options = parser.parse_args()

    train, test = load_data(options.folder)
    model = add_head(hf_hub_download(REPOSITORY, "onnx/model.onnx"), *initial_head())
    trainer = sard.Trainer(model, sard.CrossEntropy("logits", "labels"), sard.AdamW())
    start = time.perf_counter()
    for step, batch in enumerate(train):
        trainer.lr = learning_rate(step, len(train))
        loss = trainer.step(batch)
        if step % 50 == 0:
            print(f"step {step} of {len(train)}: loss {loss:.4f}", flush=True)
    print(f"trained in {time.perf_counter() - start:.0f} s")
    print(f"test accuracy {trainer.evaluate(test)['accuracy']:.2%}")
    trainer.model().save(options.output)


if __name__ == "__main__":
    main()
