"""Reads the compilers' output, to see that `step` vectorises at plain -O2 on every path."""

import re
import subprocess
import unittest
from pathlib import Path

SOURCE = Path(__file__).with_name("vectorised.cpp")
INCLUDE = Path(__file__).parents[2] / "include"
CASES = re.findall(r"\bcase_\w+", SOURCE.read_text())

SSE2 = ("run_portable", r"\taddps\t")
AVX2 = ("run_avx2", r"\tvaddps\t.*ymm")
AVX512 = ("run_avx512", r"\tvaddps\t.*zmm")
NEON = ("run_portable", r"\tfadd\tv\d+\.4s")


class Vectorised(unittest.TestCase):
    def check(self, compiler: list[str], *paths: tuple[str, str]) -> None:
        command = [*compiler, "-std=c++20", "-O2", f"-I{INCLUDE}", "-S", "-o", "-", str(SOURCE)]
        pieces = re.split(r"^(_Z[\w.$]+):", subprocess.check_output(command, text=True), flags=re.M)
        functions = dict(zip(pieces[1::2], pieces[2::2]))
        self.assertTrue(CASES)
        for case in CASES:
            for wrapper, instruction in paths:
                with self.subTest(case=case, wrapper=wrapper):
                    bodies = [body for name, body in functions.items() if case in name and wrapper in name]
                    self.assertTrue(any(re.search(instruction, body) for body in bodies))

    def test_gcc(self) -> None:
        self.check(["g++"], SSE2, AVX2, AVX512)

    def test_clang(self) -> None:
        self.check(["clang++", "-ffp-contract=off", "-DHAILSHOT_FP_CONTRACT_OFF"], SSE2, AVX2, AVX512)

    def test_aarch64(self) -> None:
        self.check(["aarch64-linux-gnu-g++"], NEON)


unittest.main()
