"""The recipe of examples/banking77.py in PyTorch: the same batches, head and schedule."""

import argparse
import runpy
import time
from pathlib import Path
from typing import Any

import torch
import zoo
from workloads import Batch

EXAMPLE = runpy.run_path(str(Path(__file__).resolve().parents[1] / "examples" / "banking77.py"))


def logits_and_labels(model: torch.nn.Module, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
    tensors = {name: torch.from_numpy(array) for name, array in batch.items()}
    return model(tensors["input_ids"], tensors["attention_mask"]), tensors["labels"]


@torch.no_grad()
def accuracy(model: torch.nn.Module, batches: list[Batch]) -> float:
    results = (logits_and_labels(model, batch) for batch in batches)
    hits = torch.cat([logits.argmax(1) == labels for logits, labels in results])
    return float(hits.double().mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds train.csv and test.csv")
    train, test = EXAMPLE["load_data"](parser.parse_args().folder)

    model = zoo.build("minilm")
    weight, bias = map(torch.from_numpy, EXAMPLE["initial_head"]())
    model.get_submodule("head").load_state_dict({"weight": weight.T, "bias": bias})
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)
    start = time.perf_counter()
    for step, batch in enumerate(train):
        optimizer.param_groups[0]["lr"] = EXAMPLE["learning_rate"](step, len(train))
        optimizer.zero_grad()
        loss: Any = torch.nn.functional.cross_entropy(*logits_and_labels(model, batch))
        loss.backward()
        optimizer.step()
        if step % 50 == 0:
            print(f"step {step} of {len(train)}: loss {loss.item():.4f}", flush=True)
    print(f"trained in {time.perf_counter() - start:.0f} s")
    print(f"test accuracy {accuracy(model, test):.2%}")


if __name__ == "__main__":
    main()
