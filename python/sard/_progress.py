"""The progress bar and the history of a fit."""

import sys
from typing import Any

Record = dict[str, float]


class Progress:
    """One bar for each epoch. `show=None` draws only on a terminal or in a notebook."""

    def __init__(self, epochs: int, show: bool | None) -> None:
        self.history: list[Record] = []
        self._epochs = epochs
        self._hidden = (
            not (sys.stderr.isatty() or "ipykernel" in sys.modules) if show is None else not show
        )
        self._bar: Any = None

    def step(self, steps: int | None, loss: float) -> None:
        if self._hidden:
            return
        if self._bar is None:
            from tqdm import tqdm  # noqa: PLC0415 - slow to import

            title = f"epoch {len(self.history) + 1}/{self._epochs}"
            self._bar = tqdm(total=steps, desc=title, unit="batch")
        self._bar.set_postfix(loss=f"{loss:.4f}", refresh=False)
        self._bar.update()

    def end_epoch(self, loss: float, seconds: float, held_out: Record | None) -> None:
        figures = {"loss": loss, **{f"eval_{k}": v for k, v in (held_out or {}).items()}}
        self.history.append({"epoch": len(self.history) + 1, **figures, "seconds": seconds})
        if self._bar is not None:
            self._bar.set_postfix({name: f"{value:.4f}" for name, value in figures.items()})
        self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None
