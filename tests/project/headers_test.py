"""Each header compiles alone, and includes run one way."""

import re
import subprocess
import unittest
from pathlib import Path

INCLUDE = Path(__file__).parents[2] / "include"
HEADERS = sorted(path.relative_to(INCLUDE) for path in INCLUDE.rglob("*.hpp"))
FLAGS = ["-std=c++20", f"-I{INCLUDE}", "-xc++", "-"]

BASE = {"config", "simd", "math", "storage", "pool"}
MAY_INCLUDE: dict[str, set[str]] = {
    "detail": {"config"},
    "fwd": {"pool"},
    "config": set(),
    "simd": {"config"},
    "math": {"config", "simd"},
    "storage": {"config", "simd"},
    "pool": {"config", "fwd", "simd", "storage"},
    "profile": {"config"},
    "collision": BASE,
    "motion": BASE | {"collision"},
    "draw": BASE,
    "replay": BASE,
    "script": BASE | {"motion"},
}


def module_of(header: Path) -> str:
    return Path(header.parts[1]).stem


class Headers(unittest.TestCase):
    def test_includes_run_one_way(self) -> None:
        for header in HEADERS:
            if (module := module_of(header)) != "hailshot":
                included = re.findall(r'#include "(.+)"', (INCLUDE / header).read_text())
                if header.as_posix() == "hailshot/pool.hpp":  # It offers `hash`, which needs no pool.
                    included.remove("hailshot/replay/hash.hpp")
                with self.subTest(str(header)):
                    self.assertLessEqual(
                        {module_of(Path(name)) for name in included}, MAY_INCLUDE[module] | {module, "detail"}
                    )

    def test_each_compiles_alone(self) -> None:
        self.assertTrue(HEADERS)
        for header in HEADERS:
            # The Cortex-M7's compiler has no intrinsics to read, so it is several times as quick.
            command = ["g++" if "bulletml" in header.name else "arm-none-eabi-g++", "-fsyntax-only", *FLAGS]
            with self.subTest(str(header)):
                subprocess.run(command, input=f"#include <{header}>\n", text=True, check=True)

    def test_only_documented_macros_are_left_defined(self) -> None:
        reference = (INCLUDE.parent / "docs" / "reference.md").read_text()
        for header in (path for path in HEADERS if len(path.parts) == 2):
            macros = subprocess.check_output(
                ["g++", "-dM", "-E", *FLAGS], input=f"#include <{header}>\n", text=True
            )
            names = re.findall(r"^#define (HAILSHOT_\w+)", macros, flags=re.M)
            with self.subTest(str(header)):
                self.assertEqual([name for name in names if f"`{name}`" not in reference], [])

    def test_shadow_warnings_are_about_the_game_alone(self) -> None:
        game = """#include <hailshot/hailshot.hpp>
            template <template <class> class F> struct Body { F<float> x, y, radius; };
            hail::pool<Body, 64> shots, targets;
            hail::grid<64> size;
            void hit() { size.collide(shots, targets, [](auto, auto) {}); }
            int count(int shots) { return shots; }"""
        command = ["g++", "-fsyntax-only", "-Wshadow", *FLAGS]
        output = subprocess.run(command, input=game, text=True, check=True, capture_output=True).stderr
        self.assertEqual(re.findall(r"^(\S+?:\d+):\d+: warning", output, flags=re.M), ["<stdin>:6"])


unittest.main()
