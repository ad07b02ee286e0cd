"""What `make demo` does before and after `sard train`.

Fashion-MNIST is by Han Xiao, Kashif Rasul and Roland Vollgraf, of Zalando Research.
"""

import argparse
import gzip
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

import sard

SIDE, CLASSES = 28, 10
SCORING_BATCH = 500


def read_idx(path: Path) -> NDArray[np.uint8]:
    """The fourth byte is the rank; then come big-endian sizes, and the data."""
    contents = gzip.decompress(path.read_bytes())
    shape = np.frombuffer(contents, ">u4", count=contents[3], offset=4)
    return np.frombuffer(contents, np.uint8, offset=4 + shape.nbytes).reshape(shape.tolist())


def build_cnn(seed: int = 0) -> sard.Model:
    b = sard.Builder()
    random = np.random.default_rng(seed)
    op = b.onnx

    def weights(layer: str, *shape: int) -> tuple[sard.Value, sard.Value]:
        he_scale = np.sqrt(2 / np.prod(shape[1:]))
        with b.scope(layer):
            weight = b.parameter("weight", random.normal(0, he_scale, shape), "float32")
            return weight, b.parameter("bias", np.zeros(shape[0]), "float32")

    x = op.Cast(b.input("images", "uint8", ["batch", 1, SIDE, SIDE]), to="float32") * (1 / 255)
    for name, outputs, inputs in ("conv1", 32, 1), ("conv2", 64, 32):
        x = op.Relu(op.Conv(x, *weights(name, outputs, inputs, 3, 3), pads=[1, 1, 1, 1]))
        x = op.MaxPool(x, kernel_shape=[2, 2], strides=[2, 2])
    x = op.Relu(op.Gemm(op.Flatten(x), *weights("fc1", 128, 64 * (SIDE // 4) ** 2), transB=1))
    b.output(op.Gemm(x, *weights("fc2", CLASSES, 128), transB=1), "logits")
    return b.model()


def prepare(source: Path, folder: Path) -> None:
    """Write train.npz, test.npz and untrained.onnx to FOLDER, from the idx files in SOURCE."""
    folder.mkdir(parents=True, exist_ok=True)
    for split, prefix in ("train", "train"), ("test", "t10k"):
        images = read_idx(source / f"{prefix}-images-idx3-ubyte.gz")
        labels = read_idx(source / f"{prefix}-labels-idx1-ubyte.gz")
        np.savez(folder / f"{split}.npz", images=images[:, np.newaxis], labels=labels)
    build_cnn().save(folder / "untrained.onnx")


def score(model: Path, data: Path) -> None:
    """Print the accuracy that ONNX Runtime gets from MODEL on DATA."""
    session = onnxruntime.InferenceSession(model)
    with np.load(data) as arrays:
        images, labels = arrays["images"], arrays["labels"]
    batches = np.split(images, range(SCORING_BATCH, len(images), SCORING_BATCH))
    logits = np.concatenate([session.run(None, {"images": batch})[0] for batch in batches])
    print(f"ONNX Runtime's accuracy with {model}: {np.mean(logits.argmax(1) == labels):.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True, metavar="STEP")
    for step, names in (prepare, ["source", "folder"]), (score, ["model", "data"]):
        command = steps.add_parser(step.__name__, help=step.__doc__)
        command.set_defaults(step=step)
        for name in names:
            command.add_argument(name, type=Path, metavar=name.upper())
    arguments = vars(parser.parse_args())
    arguments.pop("step")(**arguments)


if __name__ == "__main__":
    main()
