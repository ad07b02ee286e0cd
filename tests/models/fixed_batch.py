"""Small networks whose exports have the batch size baked in, each in its own way."""

import timm
import torch
import torchvision
import transformers


class Attention(torch.nn.Module):
    """Its exports merge the batch with the heads, and with the sequence."""

    def __init__(self):
        super().__init__()
        self.attention = torch.nn.MultiheadAttention(16, 4, batch_first=True)
        self.head = torch.nn.Linear(16, 5)

    def forward(self, x):
        return self.head(self.attention(x, x, x)[0].mean(1))


class Recurrent(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = torch.nn.LSTM(6, 8, batch_first=True, bidirectional=True)
        self.head = torch.nn.Linear(16, 5)

    def forward(self, x):
        return self.head(self.lstm(x)[0])


class Logits(torch.nn.Module):
    def __init__(self, network, **settings):
        super().__init__()
        self.network, self.settings = network, settings

    def forward(self, input_ids, attention_mask=None):
        return self.network(input_ids, attention_mask=attention_mask, **self.settings).logits


def bert():
    config = transformers.BertConfig(
        vocab_size=50, hidden_size=16, num_hidden_layers=2, num_attention_heads=2,
        intermediate_size=32, max_position_embeddings=20, num_labels=3,
    )  # fmt: skip
    return Logits(transformers.BertForSequenceClassification(config))


def gpt2():
    config = transformers.GPT2Config(
        vocab_size=50,
        n_embd=16,
        n_layer=2,
        n_head=2,
        n_positions=20,
        bos_token_id=0,
        eos_token_id=0,
    )
    return Logits(transformers.GPT2LMHeadModel(config), use_cache=False)


def vit():
    return timm.models.VisionTransformer(32, 8, num_classes=7, embed_dim=24, depth=2, num_heads=3)


def swin():
    return timm.models.SwinTransformer(
        32, 2, num_classes=7, embed_dim=8, depths=(2, 2), num_heads=(2, 4), window_size=4
    )


def images(batch):
    return {"x": torch.randn(batch, 3, 32, 32)}


def tokens(batch):
    return {"input_ids": torch.randint(50, (batch, 6))}


def padded_tokens(batch):
    lengths = 5 - torch.arange(batch)[:, None] % 3
    return tokens(batch) | {"attention_mask": (torch.arange(6) < lengths).long()}


NETWORKS = {
    "resnet18": (lambda: torchvision.models.resnet18(num_classes=7), images),
    "vit": (vit, images),
    "swin": (swin, images),
    "bert": (bert, padded_tokens),
    "gpt2": (gpt2, padded_tokens),
    "attention": (Attention, lambda batch: {"x": torch.randn(batch, 6, 16)}),
    "lstm": (Recurrent, lambda batch: {"x": torch.randn(batch, 4, 6)}),
}


def export(name, batch, dynamo, path):
    """Writes the file, and gives the network with a function that makes its inputs."""
    torch.manual_seed(0)
    make, inputs = NETWORKS[name]
    network, example = make().eval(), inputs(batch)
    torch.onnx.export(
        network, tuple(example.values()), path, input_names=list(example), output_names=["y"],
        dynamo=dynamo, verbose=False,
    )  # fmt: skip
    return network, inputs
