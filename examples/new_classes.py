"""Teaches an image classifier that was exported for one image at a time to tell new classes apart.

python examples/new_classes.py CLASSIFIER.onnx TUNED.onnx

The classifier takes [1, 3, height, width], normalised as for ImageNet. The result takes any number
of uint8 pictures, as they come from a decoder, and says which way their stripes run.
"""

import sys

import numpy as np
from numpy.typing import NDArray

import sard

DIRECTIONS = np.array([(1, 0), (0, 1), (1, 1), (1, -1)])
MEAN, STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def stripes(labels: NDArray[np.int64], height: int, width: int) -> NDArray[np.uint8]:
    random = np.random.default_rng(len(labels))
    phases = np.einsum("nd,dhw->nhw", DIRECTIONS[labels], np.indices((height, width)))
    waves = np.sin(phases * random.uniform(0.3, 0.9, (len(labels), 1, 1)))[..., None]
    colours = random.uniform(40, 100, (len(labels), 1, 1, 3))
    pictures = 128 + colours * waves + random.uniform(-25, 25, (len(labels), height, width, 3))
    return np.asarray(pictures, np.uint8)


def main() -> None:
    source, destination = sys.argv[1:]
    old = sard.rebatch(source, "batch")
    model = sard.replace_head(old, classes=len(DIRECTIONS))
    head = [parameter.name for parameter in set(model.parameters) - set(old.parameters)]
    image, scores = model.inputs[0].name, model.outputs[0].name
    height, width = map(int, (model.inputs[0].shape or ())[2:])
    model = sard.preprocess(
        model, image, dtype="uint8", layout="NHWC", scale=1 / 255, mean=MEAN, std=STD
    )

    train, test = (
        {image: stripes(labels, height, width), "labels": labels}
        for labels in (np.arange(count) % len(DIRECTIONS) for count in (192, 64))
    )
    trainer = sard.Trainer(
        model, sard.CrossEntropy(scores, "labels"), sard.Adam(lr=0.01), train=head
    )
    history = trainer.fit(train, epochs=3, batch_size=16, eval=test)
    print(f"accuracy {history[-1]['eval_accuracy']:.3f}")
    trainer.model().save(destination)


if __name__ == "__main__":
    main()
