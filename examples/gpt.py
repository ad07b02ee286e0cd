"""Build a small GPT, teach it to spell out counting, and save it as ONNX."""

import argparse

import numpy as np
from numpy.typing import NDArray

import sard
from sard import Builder, Value

CONTEXT, WIDTH, HEADS, LAYERS = 32, 64, 4, 2
STEPS, BATCH = 200, 16

WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEXT = "".join(f"{a} plus one is {WORDS[i + 1]}. " for i, a in enumerate(WORDS[:-1])) * 2
ALPHABET = sorted(set(TEXT))

random = np.random.default_rng(0)


def encode(text: str) -> NDArray[np.int64]:
    return np.array([ALPHABET.index(letter) for letter in text], np.int64)


def weight(b: Builder, name: str, *shape: int) -> Value:
    return b.parameter(name, random.normal(0, 0.05, shape), "float32")


def linear(b: Builder, name: str, x: Value, inputs: int, outputs: int) -> Value:
    with b.scope(name):
        bias = b.parameter("bias", np.zeros(outputs), "float32")
        return x @ weight(b, "weight", inputs, outputs) + bias


def norm(b: Builder, name: str, x: Value) -> Value:
    with b.scope(name):
        scale = b.parameter("weight", np.ones(WIDTH), "float32")
        return b.onnx.LayerNormalization(x, scale, b.parameter("bias", np.zeros(WIDTH), "float32"))


def attention(b: Builder, x: Value, mask: Value) -> Value:
    op, size = b.onnx, WIDTH // HEADS
    packed = op.Reshape(linear(b, "qkv", x, WIDTH, 3 * WIDTH), [0, 0, 3 * HEADS, size])
    q, k, v = op.Split(op.Transpose(packed, perm=[0, 2, 1, 3]), axis=1, num_outputs=3)
    scores = q @ op.Transpose(k, perm=[0, 1, 3, 2]) * size**-0.5 + mask
    mixed = op.Transpose(op.Softmax(scores) @ v, perm=[0, 2, 1, 3])
    return linear(b, "out", op.Reshape(mixed, [0, 0, WIDTH]), WIDTH, WIDTH)


def build_gpt() -> sard.Model:
    b = Builder(opset=21)
    op = b.onnx
    tokens = b.input("tokens", "int64", ["batch", "length"])
    length = op.Shape(tokens, start=1)
    future = op.ConstantOfShape(op.Concat(length, length, axis=0), value=[-np.inf])
    mask = op.Trilu(future, 1)
    x = op.Gather(weight(b, "token_embedding", len(ALPHABET), WIDTH), tokens)
    x += op.Slice(weight(b, "position_embedding", CONTEXT, WIDTH), [0], length)
    for layer in range(LAYERS):
        with b.scope(f"block{layer}"):
            x += attention(b, norm(b, "norm1", x), mask)
            hidden = op.Gelu(linear(b, "up", norm(b, "norm2", x), WIDTH, 4 * WIDTH))
            x += linear(b, "down", hidden, 4 * WIDTH, WIDTH)
    b.output(linear(b, "head", norm(b, "norm", x), WIDTH, len(ALPHABET)), "logits")
    return b.model()


def complete(model: sard.Model, text: str, letters: int) -> str:
    session = sard.Session(model)
    for _ in range(letters):
        logits = session.run({"tokens": encode(text[-CONTEXT:])[np.newaxis]})["logits"]
        text += ALPHABET[logits[0, -1].argmax()]
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", metavar="OUT.onnx")
    path = parser.parse_args().output

    windows = np.lib.stride_tricks.sliding_window_view(encode(TEXT), CONTEXT + 1)
    trainer = sard.Trainer(build_gpt(), sard.CrossEntropy("logits", "next"), sard.AdamW(lr=3e-3))
    for step in range(STEPS + 1):
        batch = random.choice(windows, BATCH)
        loss = trainer.step({"tokens": batch[:, :-1], "next": batch[:, 1:]})
        if step % 40 == 0:
            print(f"step {step:3}  loss {loss:.4f}")
    model = trainer.model()
    model.save(path)
    print(complete(model, "three plus", 50))


if __name__ == "__main__":
    main()
