"""The steps that every PopART script takes."""

import numpy as np
import pytest

from sard import popart

DEVICE = popart.DeviceManager().createCpuDevice()


def refused(message):
    return pytest.raises(popart.popart_exception, match=message)


def randoms(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape).astype(np.float32)


def options(**values):
    made = popart.SessionOptions()
    for name, value in values.items():
        setattr(made, name, value)
    return made


def parallel(accumulation=1, replicas=1, **others):
    return options(
        enableGradientAccumulation=accumulation > 1,
        accumulationFactor=accumulation,
        enableReplicatedGraphs=replicas > 1,
        replicatedGraphCount=replicas,
        **others,
    )


def proto(model):
    return model.getModelProto() if hasattr(model, "getModelProto") else model


def prepared(session):
    session.prepareDevice()
    session.weightsFromHost()
    return session


def inference(model, anchors, batches=1, **keywords):
    flow = popart.DataFlow(batches, anchors)
    return prepared(popart.InferenceSession(proto(model), flow, DEVICE, **keywords))


def training(model, loss, optimizer, anchors=(), batches=1, **keywords):
    flow = popart.DataFlow(batches, anchors)
    return prepared(popart.TrainingSession(proto(model), flow, loss, optimizer, DEVICE, **keywords))


def step(session, inputs):
    anchors = session.initAnchorArrays()
    session.run(popart.PyStepIO(inputs, anchors))
    return anchors


def infer(model, id, inputs):
    return step(inference(model, [id]), inputs)[id]


def read(session, id, shape=None):
    info = session.getInfo(id)
    array = np.empty(info.shape() if shape is None else shape, info.data_type_lcase())
    session.weightsToHost()
    session.readWeights(popart.PyWeightsIO({id: array}))
    return array


def dot_product(weights, settings=None):
    """The loss is the sum of weight * x for each weight, so that its gradient is its x."""
    builder = popart.Builder()
    terms = []
    for id, data in weights.items():
        builder.addInitializedInputTensor(data, settings or popart.VariableSettings(), id)
        info = popart.TensorInfo(data[0] if settings else data)
        product = builder.aiOnnx.mul([id, builder.addInputTensor(info, f"x_{id}")])
        terms.append(builder.aiOnnx.reducesum([product], keepdims=0))
    return builder, builder.aiOnnx.sum(terms)
