"""Large files of load testers: `python -m benchmarks.logs` prints the time and memory that reading each takes."""

import json
import random
import tempfile
from pathlib import Path

from benchmarks import processes
from tests.readers.testers.logs import printed, saved

_SERVER_LINE = "\x1b[1;36m(APIServer pid=7)\x1b[0m INFO 01-01 10:00:00 Running: 3 reqs, 50%|█████     |\r\n"


def write_log(path: Path, results: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        for load in range(1, results + 1):
            file.write(_SERVER_LINE * (10**8 // results // len(_SERVER_LINE.encode())) + printed(load))


def write_detailed(path: Path) -> None:
    """As `--save-detailed` writes 4,500 replies of 1,000 tokens."""
    rng, count = random.Random(0), 4500
    gaps = [[rng.uniform(0.01, 0.026) for _ in range(999)] for _ in range(count)]
    lists = {"ttfts": [0.135] * count, "itls": gaps, "output_lens": [1000] * count, "errors": [""] * count}
    path.write_text(json.dumps(saved(450, generated_texts=["word " * 700] * count, **lists)))


FILES = {
    "A log with 20 results": (lambda path: write_log(path, 20), "10 s, 300 MB"),
    "A log with 5,000 results": (lambda path: write_log(path, 5000), "10 s, 300 MB"),
    "A detailed vLLM result": (write_detailed, "600 MB"),
}
# Sampling the process from outside would miss a short peak. This needs Linux.
_READ = """import sys
from dashboard.readers.loader import read_paths
from dashboard.results.table import to_table
assert len(to_table(read_paths([sys.argv[1]]).points))
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
open(sys.argv[2], "w").write(peak.split()[1])
"""


def main() -> None:
    print("| File | Size | Time | Peak memory | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path, peak = Path(folder, "results.txt"), Path(folder, "peak")
        for name, (write, target) in FILES.items():
            write(path)
            seconds, _ = processes.run(processes.OURS[0], "-c", _READ, path, peak)
            size, memory = path.stat().st_size / 1e6, int(peak.read_text()) * 1024 / 1e6
            print(f"| {name} | {size:.0f} MB | {seconds:.1f} s | {memory:.0f} MB | {target} |")


if __name__ == "__main__":
    main()
