"""The benchmark report, on made-up timings."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

REPORT = Path(__file__).parents[2] / "bench" / "report"
sys.path.insert(0, str(REPORT))
from results import Run


def made_up_run(pool_time: float) -> Run:
    def turns(name: str, times: list[float], target: float) -> list[dict[str, Any]]:
        common = {"items": 10, "peer": float(target == 0), "target": target}
        return [
            {"name": f"frame|10|{name}|{i}/real_time", "real_time": t} | common for i, t in enumerate(times)
        ]

    run = Run()
    timed = turns("slow", [90], 0) + turns("best", [20, 500, 19], 0) + turns("pool", [pool_time], 5)
    context = {"date": "", "compiler": "", "absent|frame|10|EnTT": ""}
    run.add_program_output({"context": context, "benchmarks": timed})
    return run


class Report(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        made_up_run(4).save(self.folder / "old.json")
        made_up_run(5).save(self.folder / "new.json")

    def report(self, *arguments: str) -> "subprocess.CompletedProcess[str]":
        command = [sys.executable, "-B", str(REPORT / "main.py"), *arguments]
        return subprocess.run(command, cwd=self.folder, text=True, capture_output=True)

    def test_ratios_targets_and_changes(self) -> None:
        self.assertRegex(
            self.report("--show", "old.json").stdout, r"pool +0.400 +5.00x +5x met\n +EnTT +absent"
        )
        compared = self.report("--show", "new.json", "--compare", "old.json", "--chart", "chart.png")
        self.assertRegex(compared.stdout, r"pool +0.500 +4.00x +5x MISSED +\+25%")
        self.assertTrue((self.folder / "chart.png").read_bytes().startswith(b"\x89PNG"))

    def test_a_bad_file_is_named(self) -> None:
        for text, cause in [
            ("{", "cannot read bad.json"),
            ("[]", "not a run"),
            ('{"hailshot_bench": 9}', "format 9"),
        ]:
            (self.folder / "bad.json").write_text(text)
            refused = self.report("--compare", "bad.json")
            self.assertEqual(refused.returncode, 2)
            self.assertIn(cause, refused.stderr)


unittest.main()
