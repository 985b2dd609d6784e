"""The manual's snippets come from compiled files, its links lead somewhere, and it has every public name."""

import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def without_indentation(text: str) -> str:
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


class Docs(unittest.TestCase):
    def test_snippets_are_excerpts_of_compiled_files(self) -> None:
        sources = [
            without_indentation(path.read_text())
            for folder in ("examples", "tests")
            for path in (ROOT / folder).rglob("*")
            if path.suffix in {".cpp", ".hpp", ".c", ".h", ".lua"}
        ]
        for page in PAGES:
            for snippet in re.findall(r"^```(?:cpp|c|lua)\n(.*?)^```", page.read_text(), flags=re.M | re.S):
                with self.subTest(page=page.name, starts=snippet.splitlines()[0]):
                    self.assertTrue(any(without_indentation(snippet) in source for source in sources))

    def test_links_lead_to_files(self) -> None:
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
            for target in re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', prose):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())

    def test_the_reference_has_every_public_name(self) -> None:
        command = ["clang++", "-std=c++20", "-fsyntax-only", "-Xclang", "-ast-list", f"-I{ROOT / 'include'}"]
        declared = subprocess.check_output([*command, str(ROOT / "include/hailshot/hailshot.hpp")], text=True)
        # Clang also lists parameters, whose names are capitalised or have one letter.
        public = set(re.findall(r"^hail::([a-z]\w+)$", declared, flags=re.M)) - {"detail"}
        code = " ".join(re.findall(r"`([^`]+)`", (ROOT / "docs/reference.md").read_text()))
        self.assertIn("pool", public)
        self.assertEqual(sorted(public - set(re.findall(r"\w+", code))), [])


unittest.main()
