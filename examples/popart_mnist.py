"""A script in PopART's idiom: it trains, saves, resumes, and exports a model for any runtime.

The digits are drawn here as seven-segment figures with noise, so there is nothing to download.

    python examples/popart_mnist.py FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

import sard
import sard.popart as popart  # noqa: PLR0402

SIDE, CLASSES = 28, 10
MICRO_BATCH, ACCUMULATION, BATCHES_PER_STEP = 16, 2, 8
SEGMENTS = {
    "a": np.s_[4:6, 8:20],
    "b": np.s_[4:14, 18:20],
    "c": np.s_[14:24, 18:20],
    "d": np.s_[22:24, 8:20],
    "e": np.s_[14:24, 8:10],
    "f": np.s_[4:14, 8:10],
    "g": np.s_[13:15, 8:20],
}
DIGITS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]
random = np.random.default_rng(0)


def draw(*shape: int) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    labels = random.integers(0, CLASSES, shape, np.int32)
    images = 0.3 * random.standard_normal((labels.size, SIDE, SIDE), np.float32)
    for image, label in zip(images, labels.flat, strict=True):
        for segment in DIGITS[label]:
            image[SEGMENTS[segment]] += 1
        image[:] = np.roll(image, random.integers(-1, 2, 2), (0, 1))
    return images.reshape(*shape, 1, SIDE, SIDE), labels


def build() -> tuple[bytes, str, str]:
    """The model, and the ids of its probabilities and its loss."""
    builder = popart.Builder()
    op = builder.aiOnnx

    def weight(name: str, *shape: int) -> str:
        data = random.normal(0, np.prod(shape[1:]) ** -0.5, shape) if shape[1:] else np.zeros(shape)
        return builder.addInitializedInputTensor(data.astype(np.float32), name)

    x = builder.addInputTensor(popart.TensorInfo("FLOAT", [MICRO_BATCH, 1, SIDE, SIDE]), "images")
    labels = builder.addInputTensor(popart.TensorInfo("INT32", [MICRO_BATCH]), "labels")
    with builder.nameScope("conv"):
        x = op.conv([x, weight("w", 8, 1, 3, 3), weight("b", 8)], pads=[1, 1, 1, 1])
        (x,) = op.maxpool([builder.aiGraphcore.gelu([x])], 1, [4, 4], strides=[4, 4])
    with builder.nameScope("fc"):
        (x,) = op.dropout([builder.reshape_const(op, [x], [MICRO_BATCH, -1])], 1, 0.1)
        x = op.gemm([x, weight("w", CLASSES, 8 * 7 * 7), weight("b", CLASSES)], transB=1)
    probabilities = op.softmax([x])
    builder.addOutputTensor(probabilities)
    loss = builder.aiGraphcore.nllloss([probabilities, labels], popart.ReductionType.Mean)
    return builder.getModelProto(), probabilities, loss


def train(model: bytes | str, loss: str, rates: list[float], path: Path) -> None:
    options = popart.SessionOptions()
    options.enableGradientAccumulation = True
    options.accumulationFactor = ACCUMULATION
    options.accumulationAndReplicationReductionType = popart.ReductionType.Mean
    session = popart.TrainingSession(
        fnModel=model,
        dataFlow=popart.DataFlow(BATCHES_PER_STEP, {loss: popart.AnchorReturnType("All")}),
        loss=loss,
        optimizer=popart.Adam({"defaultLearningRate": (rates[0], False)}),
        deviceInfo=popart.DeviceManager().acquireAvailableDevice(1),
        userOptions=options,
    )
    session.prepareDevice()
    session.setRandomSeed(len(rates))
    session.weightsFromHost()
    anchors = session.initAnchorArrays()
    for rate in rates:
        session.updateOptimizerFromHost(popart.Adam({"defaultLearningRate": (rate, False)}))
        images, labels = draw(BATCHES_PER_STEP, ACCUMULATION, MICRO_BATCH)
        session.run(popart.PyStepIO({"images": images, "labels": labels}, anchors))
        print(f"loss {anchors[loss].mean():.4f}")
    session.modelToHost(str(path))


def main(folder: Path) -> None:
    model, probabilities, loss = build()
    checkpoint, portable = folder / "checkpoint.onnx", folder / "portable.onnx"
    train(model, loss, [0.01] * 4, checkpoint)
    train(str(checkpoint), loss, [0.01, 0.005, 0.002], checkpoint)

    predictor = sard.extract(checkpoint, outputs=[probabilities])
    predictor = sard.optimize(predictor, freeze_initializers=True)
    sard.convert(predictor, opset=21, expand_extensions=True).save(portable)
    runtime = onnxruntime.InferenceSession(portable)
    images, labels = draw(16, MICRO_BATCH)
    guesses = np.array([runtime.run(None, {"images": batch})[0] for batch in images]).argmax(-1)
    print(f"accuracy {np.mean(guesses == labels):.3f} in ONNX Runtime")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
