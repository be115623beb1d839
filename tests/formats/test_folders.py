"""Which files a path stands for."""

import pytest

from hardwon import InvalidInputError
from hardwon.formats.files import files_in


def test_a_folder_stands_for_its_visible_json_files_in_order(tmp_path):
    wanted = ["a.jsonl", "b.JSON", "deep/er/c.ndjson.GZ", "folder.json/d.json"]
    folder = tmp_path / ".logs"
    for name in ["notes.md", "dump.gz", "._a.jsonl", ".git/e.json", *reversed(wanted)]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    assert files_in(folder) == [folder / name for name in wanted]


def test_a_file_that_is_named_is_taken_whatever_its_suffix(tmp_path):
    assert files_in(tmp_path / "agent.log") == [tmp_path / "agent.log"]


def test_a_folder_without_transcripts_is_refused(tmp_path):
    with pytest.raises(InvalidInputError, match=r"holds no \.jsonl"):
        files_in(tmp_path)
