"""Prints figures beside their targets, as plain text or as Markdown."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeAlias

Row: TypeAlias = Sequence[str | float]


def at_least(ratio: float, target: float) -> list[str]:
    """Two cells: the ratio, and its target."""
    return [f"{ratio:.2f}", f"at least {target:g}: {'met' if ratio >= target else 'MISSED'}"]


def at_most(ratio: float, target: float) -> list[str]:
    return [f"{ratio:.2f}", f"at most {target:g}: {'met' if ratio <= target else 'MISSED'}"]


def cell_text(cell: str | float) -> str:
    """A number gets three digits or more."""
    if isinstance(cell, str):
        return cell
    return f"{cell:.0f}" if cell >= 99.95 else f"{cell:#.3g}"


@dataclass(frozen=True)
class Printer:
    is_markdown: bool

    def paragraph(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def table(self, title: str, header: Row, rows: Sequence[Row]) -> None:
        """The first column is set to the left, and the others to the right. Rows may be short."""
        if not rows:
            return
        lines = [list(map(cell_text, row)) for row in (header, *rows)]
        columns = list(zip_longest(*lines, fillvalue=""))
        if self.is_markdown:
            self.paragraph(f"### {title}\n")
            head, *body = (f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))
            print(head, "|---|" + "--:|" * (len(columns) - 1), *body, sep="\n", flush=True)
            return
        self.paragraph(title)
        widths = [max(map(len, column)) for column in columns]
        for label, *cells in lines:
            figures = (
                cell.rjust(width + 3) for cell, width in zip(cells, widths[1:], strict=False)
            )
            print(label.ljust(widths[0]), *figures, sep="", flush=True)

    @contextmanager
    def verbatim(self) -> Iterator[None]:
        """Around a part that lays out its own text."""
        if self.is_markdown:
            print("\n```", end="")
        yield
        if self.is_markdown:
            print("```", flush=True)
