"""Breaking generated lines."""

import textwrap

INDENT = " " * 4
WIDTH = 100


def fill(text: str, indent: str, hanging: str) -> str:
    lines = textwrap.fill(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return lines + "\n"


def wrap_list(opening: str, items: list[str], closing: str, indent: str) -> str:
    """Breaks lines between items only."""
    parts = [f"{item}," for item in items[:-1]] + [items[-1] + closing]
    parts[0] = opening + parts[0]
    unbreakable = " ".join(part.replace(" ", "\0") for part in parts)
    return fill(unbreakable, indent, indent + 2 * INDENT).replace("\0", " ")
