#!/usr/bin/env python3
"""After `cargo bench`, prints each benchmark's fastest sample beside that of its group's baseline.

On a shared machine noise only ever adds time, so the fastest sample is the steadiest figure.
"""
import json
from pathlib import Path


def fastest(benchmark: Path) -> float:
    sample: dict[str, list[float]] = json.loads((benchmark / "new/sample.json").read_text())
    return min(time / count for time, count in zip(sample["times"], sample["iters"]))


def main() -> None:
    results = Path(__file__).resolve().parent.parent / "target/criterion"
    for baseline in sorted(results.glob("*/baseline")):
        for other in sorted(path.parent for path in baseline.parent.glob("*/new")):
            ratio = fastest(other) / fastest(baseline)
            print(f"{other.parent.name:20}{other.name:12}{fastest(other) / 1e6:12.4f} ms{ratio:8.3f}x")


if __name__ == "__main__":
    main()
