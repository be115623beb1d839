def test_a_brief_is_printed_for_words_for_a_pipe_and_for_no_task(mem, memory):
    memory.remember("Migrate before a deploy", "New pods crash otherwise.", kind="correction", verified=True)

    text = mem("brief", "deploy", "the", "cart").stdout

    assert "- Migrate before a deploy\n    New pods crash otherwise." in text
    assert mem("brief", "-", stdin="deploy the cart").stdout == text
    assert mem("brief").stdout.startswith("[hardwon] Standing advice")
    assert mem.json("brief", "deploy", "--max-tokens", 100)["left_out"] == 1


def test_an_empty_brief_prints_nothing_to_paste(mem):
    assert [mem("brief", *task).stdout for task in ([], ["deploy"])] == ["", ""]
    assert "standard input is empty" in mem.refuses("brief", "-", stdin="")
