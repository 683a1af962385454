"""Prints Markdown tables a row at a time, so that a long run shows its progress."""


def start_table(title: str, words: list[str], numbers: list[str]) -> None:
    print(f"\n## {title}\n")
    row(*words, *numbers)
    print("|" + "-|" * len(words) + "-:|" * len(numbers), flush=True)


def row(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |", flush=True)


def amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.2f}x"
