"""Finds a picture that a classifier takes for a given class, by gradient descent on the pixels.

python examples/optimise_input.py CLASSIFIER.onnx CLASS PICTURE.npy

The classifier takes one picture of a fixed size, and gives logits.
"""

import sys

import numpy as np

import sard

STEPS = 40


def main() -> None:
    source, wanted, destination = sys.argv[1:]
    classifier = sard.load(source)
    image = classifier.inputs[0]
    shape = [int(size) for size in image.shape or ()]
    noise = np.random.default_rng(0).normal(0, 0.1, shape).astype(np.float32)

    # The picture is a parameter of a new model, which calls the classifier on it.
    b = sard.Builder(opset=classifier.opsets[""])
    logits = b.call(classifier, {image.name: b.parameter("picture", noise)})
    b.output(logits, "logits")
    loss = sard.CrossEntropy("logits", "labels")
    trainer = sard.Trainer(b.model(), loss, sard.Adam(lr=0.05), train=["picture"])
    for step in range(STEPS):
        value = trainer.step({"labels": [int(wanted)]})
        if step % 10 == 0 or step == STEPS - 1:
            print(f"step {step}: probability {np.exp(-value):.4f}")
    np.save(destination, trainer.weights()["picture"])


if __name__ == "__main__":
    main()
