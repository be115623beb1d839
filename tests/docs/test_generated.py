"""The generated pages of the reference say what the code does now."""

import runpy

from tests.docs.pages import ROOT


def test_the_generated_pages_are_current():
    pages = runpy.run_path(str(ROOT / "scripts/write_reference.py"))["pages"]()
    for path, text in pages.items():
        assert path.read_text(encoding="utf-8") == text, "run .venv/bin/python scripts/write_reference.py"
