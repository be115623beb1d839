import json
import shutil
import subprocess
import unicodedata
import zipfile
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

SECRET = "ghp_" + "aB3dE6gH9" * 4
DAY = 86_400


def said(second, user, text, thread=None, **others):
    times = {
        "ts": f"{1_700_000_000 + second}.000100",
        **({"thread_ts": f"{1_700_000_000 + thread}.000100"} if thread else {}),
    }
    return {"type": "message", "user": user, "text": text, **times, **others}


EXPORT = {
    "users.json": [{"id": "U1", "name": "développeur"}, {"id": "U2", "profile": {"display_name": "運用担当"}}],
    "channels.json": [{"id": "C1", "name": "équipe-日本", "created": "1452837318"}],
    "groups.json": [{"id": "G1", "name": "leads"}],
    "dms.json": [{"id": "D1", "members": ["U1", "U2"]}],
    "équipe-日本/2023-11-14.json": [
        said(0, "U1", "<@U1> has joined the channel", subtype="channel_join"),
        said(1, "U1", f"my token is {SECRET}\n```fatal: bad object HEAD```", 1),
        said(2, "U2", "morning"),
    ],
    "équipe-日本/2023-11-15.json": [
        said(DAY, "U2", "<@U1> try `git fetch --refetch`", 1),
        said(DAY + 1, "U1", "that worked", 1),
    ],
    "leads/2023-11-14.json": [said(5, "U2", "We decided on &lt;b&gt;[this](javascript:x) ![x](y) ```\n# for good")],
    "D1/2023-11-14.json": [
        said(9, "U2", "hi"),
        said(10, "U1", "getting `bash: jq: command not found`"),
        said(11, "U2", "`brew install jq`"),
        said(12, "U1", "works now"),
        said(13, "U1", "see you later"),
    ],
}


class Unflagged(zipfile.ZipInfo):
    """UTF-8 without the flag, as Slack writes names."""

    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode(), self.flag_bits


def zipped(files, name="export.zip", entry=str):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, value in files.items():
            archive.writestr(entry(path), value if isinstance(value, str) else json.dumps(value))
    return name


def unpacked(files, **saving):
    for path, value in files.items():
        (file := Path("export", path)).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(value, indent=4, ensure_ascii=False), **{"encoding": "utf-8", **saving})
    return "export"


@pytest.fixture
def archive(workspace, mem):
    """The JSONL and the Markdown that an export gives."""

    def run(*args):
        report = mem.json("archive", "slack", *args)
        files = Path(report["evidence_file"]), Path(report["summary_file"])
        assert {file.parent for file in files} == {workspace.root / "scripts/slack/generated"}
        return [file.read_text(encoding="utf-8") for file in files]

    return run


def test_high_signal_threads_are_picked_with_their_reason_and_place(archive):
    lines, summary = archive(zipped(EXPORT))
    messages = [json.loads(line) for line in lines.splitlines()]
    assert [(one["channel"], one["metadata"]["picked_as"]) for one in messages] == [
        *[("dm: développeur, 運用担当", "resolution")] * 3,
        ("leads", "decision"),
        *[("équipe-日本", "resolution")] * 3,
    ]
    assert (messages[-2]["username"], messages[-2]["message"]) == ("運用担当", "@développeur try `git fetch --refetch`")
    assert messages[-2]["metadata"] == {
        "channel_id": "C1",
        "ts": "1700086400.000100",
        "file": "équipe-日本/2023-11-15.json",
        "historical": True,
        "privacy": "public",
        "picked_as": "resolution",
        "reason": "an error, and a command that développeur says worked",
    }
    assert "history, not current truth" in summary
    assert "## 2023-11-14 Resolution: fatal: bad object HEAD" in summary
    assert SECRET not in lines + summary


def test_an_export_reads_the_same_however_it_is_packed(archive):
    wrapped = {f"Shop export/{unicodedata.normalize('NFD', path)}": value for path, value in EXPORT.items()}
    expected = archive(zipped(EXPORT))
    assert archive(unpacked(EXPORT, encoding="utf-8-sig", newline="\r\n")) == expected
    assert archive(zipped(EXPORT, entry=Unflagged)) == expected
    assert archive(zipped(wrapped | {"__MACOSX/._channels.json": "\0"})) == expected


def test_what_people_wrote_stays_text_in_the_summary(archive):
    html = MarkdownIt().render(archive(zipped(EXPORT))[1])
    assert html.count("<h1>") == 1
    assert not any(tag in html for tag in ("<b>", "<a ", "<img"))


def test_the_environment_names_the_export_and_filters_its_channels(archive, monkeypatch, mem):
    assert "AIW_SLACK_EXPORT_PATH" in mem.refuses("archive", "slack")
    monkeypatch.setenv("AIW_SLACK_EXPORT_PATH", zipped(EXPORT))
    monkeypatch.setenv("AIW_CHANNEL_PREFIX", "ÉQUIPE-")
    assert {json.loads(line)["channel"] for line in archive()[0].splitlines()} == {"équipe-日本"}


def test_threads_reach_the_store_only_when_asked(archive, memory):
    archive(zipped(EXPORT))
    assert memory.candidates().count == 0
    archive("export.zip", "--store")
    assert {one.draft.steps for one in memory.candidates().candidates} == {
        (),
        ("brew install jq",),
        ("git fetch --refetch",),
    }


@pytest.mark.parametrize("pack", [zipped, unpacked])
def test_an_archive_that_git_would_take_gets_a_warning(workspace, mem, pack):
    assert "warning" not in mem("archive", "slack", export := pack(EXPORT)).stderr
    subprocess.run(["git", "init", "-q"], check=True)
    assert "git does not ignore" in mem("archive", "slack", export).stderr
    Path(".gitignore").write_text("*.zip\nexport/*\n")
    assert "warning" not in mem("archive", "slack", export).stderr


def test_no_name_in_an_export_writes_outside_its_folder(archive, tmp_path):
    day = EXPORT["leads/2023-11-14.json"]
    names = {"../escaped/2023-11-14.json": day, f"{tmp_path}/escaped/2023-11-14.json": day}
    archive(zipped(EXPORT | names | {"groups.json": [{"id": "leads", "name": "../../../../escaped"}]}))
    assert not list(tmp_path.rglob("*escaped*"))


@pytest.mark.parametrize(
    ("day", "problem"),
    [
        (lambda: " " * 70 * 2**20, "expands to 70 MiB"),
        (lambda: '[{"text": "' + "x" * 10 * 2**20 + '"}]', "over 8 MiB"),
        (lambda: "[" * 100_000, "nested too deeply"),
        (lambda: '[{"ts": "1", "text": "cut', "leads/2023-11-15.json: item 1: not valid JSON"),
        (lambda: [{"text": "no time"}], "leads/2023-11-15.json: item 1 is no Slack message"),
    ],
)
def test_a_bad_export_is_refused_and_nothing_is_written(workspace, mem, day, problem):
    assert problem in mem.refuses("archive", "slack", zipped(EXPORT | {"leads/2023-11-15.json": day()}))
    assert not Path("scripts").exists()


def test_what_is_no_export_is_refused(workspace, mem):
    assert "no channels.json" in mem.refuses("archive", "slack", zipped({"notes.json": []}))
    assert "No such file" in mem.refuses("archive", "slack", "missing.zip")
    assert "no zip file" in mem.refuses("archive", "slack", shutil.copy(__file__, "text.zip"))
