"""A benchmark run: its results, and the JSON file that keeps them."""

import json
import statistics
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Optional

FORMAT_VERSION = 1


@dataclass
class Result:
    job: str
    size: str
    name: str
    nanoseconds: Optional[float]  # The median turn, for each item. None for a peer that is not installed.
    is_peer: bool
    target: float  # The ratio to the best peer that it should reach, or 0.

    @property
    def key(self) -> tuple[str, str, str]:
        return (self.job, self.size, self.name)


@dataclass
class Run:
    machine: dict[str, str] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)

    def add_program_output(self, output: dict[str, Any]) -> None:
        """Takes in the JSON of one Google Benchmark program, whose names read job|size|contestant|turn."""
        self.machine |= {name: str(output["context"][name]) for name in ("date", "compiler")}
        turns = defaultdict(list)
        for turn in output["benchmarks"]:
            turns[tuple(turn["name"].split("|")[:3])].append(turn)
        for (job, size, name), timed in turns.items():
            median = statistics.median(turn["real_time"] / turn["items"] for turn in timed)
            self.results.append(Result(job, size, name, median, timed[0]["peer"] == 1, timed[0]["target"]))
        contests = {key[:2] for key in turns}
        for entry in output["context"]:
            if entry.startswith("absent|") and tuple(entry.split("|")[1:3]) in contests:
                _, job, size, name = entry.split("|")
                self.results.append(Result(job, size, name, None, True, 0))

    def contests(self) -> dict[tuple[str, str], list[Result]]:
        grouped = defaultdict(list)
        for result in self.results:
            grouped[result.job, result.size].append(result)
        return grouped

    def ratio(self, result: Result) -> Optional[float]:
        """How many times as fast as its contest's best peer."""
        peers = [
            r.nanoseconds for r in self.results if r.is_peer and r.nanoseconds and r.key[:2] == result.key[:2]
        ]
        return min(peers) / result.nanoseconds if peers and result.nanoseconds else None

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"hailshot_bench": FORMAT_VERSION} | asdict(self), indent=1) + "\n")


def load(path: Path) -> Run:
    """Raises ValueError, naming the cause, unless the file is a saved run."""
    try:
        saved = json.loads(path.read_bytes())
        if saved["hailshot_bench"] != FORMAT_VERSION:
            raise ValueError(
                f"it has format {saved['hailshot_bench']}, and this program reads {FORMAT_VERSION}"
            )
        return Run(saved["machine"], [Result(**result) for result in saved["results"]])
    except (KeyError, TypeError) as error:
        raise ValueError(f"{path} is not a run that scripts/bench saved") from error
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot read {path}: {error}") from error
