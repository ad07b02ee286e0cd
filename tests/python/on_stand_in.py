"""DLPack on a GPU. test_cuda.py runs these in a process that has the stand-in for one."""

import ctypes
import gc

import decoders
import numpy as np
import pytest

import sard

RANDOM = np.random.default_rng(0)
WEIGHT = RANDOM.standard_normal((4, 4), np.float32)


class Managed(ctypes.Structure):
    """The start of dlpack.h's DLManagedTensor."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("dtype", ctypes.c_uint8 * 4),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
    )


def opened(capsule):
    prototype = ctypes.PYFUNCTYPE(ctypes.POINTER(Managed), ctypes.py_object, ctypes.c_char_p)
    return prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor").contents


def is_allocated(address):
    attributes = (ctypes.c_int * 32)()
    ctypes.CDLL(None).cudaPointerGetAttributes(attributes, ctypes.c_void_p(address))
    return attributes[0] != 0


def model():
    b = sard.Builder()
    b.output(b.onnx.MatMul(b.input("x", "float32", ["n", 4]), b.parameter("w", WEIGHT)), "y")
    return b.model()


@pytest.fixture
def session():
    return sard.Session(model(), device="cuda")


@pytest.fixture
def there(session):
    """WEIGHT, on the GPU."""
    return session.run_on_device({"x": np.eye(4, dtype=np.float32)})["y"]


def test_a_result_stays_on_the_gpu_and_is_fed_from_there(session, there):
    assert repr(there) == "<sard.DeviceArray float32 [4, 4] on cuda:0>"
    np.testing.assert_array_equal(there, WEIGHT)
    np.testing.assert_allclose(session.run({"x": there})["y"], WEIGHT @ WEIGHT, atol=1e-5)
    with pytest.raises(sard.Error, match="'x' is in the memory of cuda:0, but the device is cpu"):
        sard.Session(model()).run({"x": there})


def test_a_capsule_shares_the_memory_until_it_is_dropped(session):
    result = session.run_on_device({"x": WEIGHT[:3]})["y"]
    capsule = result.__dlpack__(stream=1, max_version=(1, 0))
    managed = opened(capsule)
    assert (*managed.device, *managed.dtype) == (2, 0, 2, 32, 1, 0)
    assert (managed.shape[: managed.ndim], managed.strides[: managed.ndim]) == ([3, 4], [4, 1])
    address = managed.data
    del result
    gc.collect()
    assert is_allocated(address)
    del capsule
    gc.collect()
    assert not is_allocated(address)


def test_an_array_with_strides(session, there):
    class Transposed:
        __dlpack_device__ = there.__dlpack_device__

        def __dlpack__(self, stream):
            capsule = there.__dlpack__(stream=stream)
            strides = opened(capsule).strides
            strides[0], strides[1] = strides[1], strides[0]
            return capsule

    np.testing.assert_allclose(session.run({"x": Transposed()})["y"], WEIGHT.T @ WEIGHT, atol=1e-5)


def test_a_trainer_takes_arrays_from_the_gpu(there):
    weights = []
    for device, array in (("cpu", WEIGHT), ("cuda", there)):
        trainer = sard.Trainer(
            model(), sard.MeanSquaredError("y", "t"), sard.SGD(0.1), device=device
        )
        batch = {"x": array, "t": array}
        trainer.set_weights({"w": array})
        trainer.step(batch)
        trainer.fit(batch, batch_size=4)
        trainer.fit([batch, batch])
        weights.append(trainer.weights()["w"])
    np.testing.assert_allclose(weights[1], weights[0], atol=1e-5)


@pytest.mark.parametrize("is_merged", [False, True])
def test_a_stream_carries_its_state(is_merged):
    decoder = decoders.decoder(is_merged=is_merged)
    stream = sard.Stream(sard.Session(decoder, device="cuda"))
    runs = list(decoders.steps((3, 1, 1, 2)))
    for number, feeds in enumerate(runs if is_merged else ()):
        feeds["use_cache"] = np.array([number > 0])
    decoders.assert_follows_onnxruntime(stream, decoder, runs, decoders.empty_cache())
