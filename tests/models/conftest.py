import banking77
import pytest
import zoo
from huggingface_hub import hf_hub_download


@pytest.fixture(params=zoo.BUILDERS)
def name(request):
    return request.param


@pytest.fixture(params=zoo.EXPORTERS)
def exporter(request):
    return request.param


@pytest.fixture(scope="session")
def hub_file():
    """MiniLM as the hub has it: opset 11, with LayerNorm and GELU spelled out."""
    return hf_hub_download(banking77.REPOSITORY, "onnx/model.onnx")
