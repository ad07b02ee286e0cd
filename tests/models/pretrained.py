"""Exports of pretrained transformers, for catalog.py. Each of PyTorch's exporters writes some."""

import warnings

import torch
import transformers
from torch import nn

TEXT = {0: "batch", 1: "length"}


class Call(nn.Module):
    """A function of a model and tensors, as a module."""

    def __init__(self, model, function):
        super().__init__()
        self.model, self.function = model, function

    def forward(self, *inputs):
        return self.function(self.model, *inputs)


def export(module, feeds, axes, outputs, path, *, dynamo):  # noqa: PLR0913
    """`axes` names the open axes of each input, in order."""
    options = {"dynamic_shapes": (tuple(axes),)}
    if not dynamo:
        options = {"dynamic_axes": dict(zip(feeds, axes, strict=True)), "opset_version": 17}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(),
            tuple(map(torch.from_numpy, feeds.values())),
            path,
            input_names=list(feeds),
            output_names=outputs,
            dynamo=dynamo,
            verbose=False,
            **options,
        )


def distilgpt2(feeds, path):
    def step(model, input_ids, attention_mask, position_ids, *past):
        result = model(
            input_ids,
            attention_mask=attention_mask,
            position_ids=position_ids,
            past_key_values=transformers.DynamicCache(zip(past[::2], past[1::2], strict=True)),
        )
        layers = result.past_key_values.layers
        return result.logits, *(part for layer in layers for part in (layer.keys, layer.values))

    model = transformers.GPT2LMHeadModel.from_pretrained("distilbert/distilgpt2")
    present = [name.replace("past_key_values", "present") for name in feeds if "past" in name]
    axes = [TEXT, {0: "batch", 1: "total"}, TEXT, *({0: "batch", 2: "past"} for _ in present)]
    export(Call(model, step), feeds, axes, ["logits", *present], path, dynamo=True)


def _t5():
    return transformers.T5ForConditionalGeneration.from_pretrained("google-t5/t5-small")


def t5_encoder(feeds, path):
    module = Call(_t5().encoder, lambda model, ids, mask: model(ids, mask).last_hidden_state)
    export(module, feeds, [TEXT, TEXT], ["last_hidden_state"], path, dynamo=False)


def t5_decoder(feeds, path):
    def decode(model, ids, states, mask):
        return model(
            attention_mask=mask, decoder_input_ids=ids, encoder_outputs=(states,), use_cache=False
        ).logits

    source = {0: "batch", 1: "source_length"}
    export(Call(_t5(), decode), feeds, [TEXT, source, source], ["logits"], path, dynamo=False)


def vit(feeds, path):
    model = transformers.ViTForImageClassification.from_pretrained("google/vit-base-patch16-224")
    module = Call(model, lambda model, pixels: model(pixels).logits)
    export(module, feeds, [{0: "batch"}], ["logits"], path, dynamo=True)


def detr(feeds, path):
    def detect(model, pixels, mask):
        result = model(pixels, mask)
        return result.logits, result.pred_boxes

    model = transformers.DetrForObjectDetection.from_pretrained("facebook/detr-resnet-50")
    axes = [{0: "batch", 2: "height", 3: "width"}, {0: "batch", 1: "height", 2: "width"}]
    export(Call(model, detect), feeds, axes, ["logits", "pred_boxes"], path, dynamo=False)


def _whisper():
    return transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")


def whisper_encoder(feeds, path):
    module = Call(_whisper().model.encoder, lambda model, mel: model(mel).last_hidden_state)
    export(module, feeds, [{0: "batch"}], ["last_hidden_state"], path, dynamo=False)


def whisper_decoder(feeds, path):
    def decode(model, ids, states):
        return model(decoder_input_ids=ids, encoder_outputs=(states,), use_cache=False).logits

    export(Call(_whisper(), decode), feeds, [TEXT, {0: "batch"}], ["logits"], path, dynamo=True)
