import shutil

import pytest

from hardwon.recall import model_files
from hardwon.settings import Settings
from tests.transcripts import installing, pushing, said


def test_a_text_is_found_by_other_words_for_it(real_model, memory):
    texts = ["The invoice was charged twice", "Our puppy chewed the sofa", "Rotate the TLS certificate yearly"]
    memory.ingest_many({"records": [said(text)]} for text in texts)

    queries = ["duplicate billing", "dog damaged furniture", "renewing ssl certs"]

    assert [memory.query(query).results[0].content for query in queries] == texts
    assert memory.query("quantum chromodynamics").results == []
    assert (memory.status().model.state, memory.status().model.backlog) == ("ready", 0)


def test_an_error_in_ones_own_words_gets_its_fix_and_another_gets_none(real_model, memory):
    memory.ingest([*pushing(), *installing()])

    [match] = memory.context("git says my branch has no upstream").matches

    assert (match.tier, match.steps) == (2, ["git push -u origin cart"])
    assert memory.context("the disk is out of space").matches == []


def test_a_model_opens_from_a_folder_and_one_without_onnx_is_refused(downloaded_model, tmp_path):
    tokenizer, *_ = Settings.read().model_cache.glob(
        f"*{downloaded_model.replace('/', '--')}/snapshots/*/tokenizer.json"
    )
    assert model_files.open_model(str(tokenizer.parent), tmp_path).embed(["a", "b c"]).shape == (2, 384)

    shutil.copy(tokenizer, tmp_path)
    with pytest.raises(LookupError, match="MEM_EMBEDDING_MODEL"):
        model_files.open_model(str(tmp_path), tmp_path)
