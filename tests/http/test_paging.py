from tests.transcripts import installing, said


def pages_of(client, url, **params):
    page = {"next_cursor": ""}
    while page["next_cursor"] is not None:
        page = client.get(url, params={**params, "cursor": page["next_cursor"]}).json()
        yield page


def test_the_pages_of_every_list_add_up_to_the_whole(client, ingest):
    for module in ("yaml", "flask", "numpy", "redis"):
        ingest(installing(module, f"pip install {module}"))
    lists = [
        ("/memory/fixes", "fixes", {}),
        ("/memory/errors", "errors", {}),
        ("/memory/query", "results", {"tool": "pip"}),
        ("/memory/query", "results", {"query": "Traceback"}),
    ]

    for url, field, params in lists:
        whole = client.get(url, params=params).json()[field]
        for limit, counts in ((3, [3, 1]), (2, [2, 2])):
            pages = list(pages_of(client, url, limit=limit, **params))
            assert [page["count"] for page in pages] == counts
            assert [entry for page in pages for entry in page[field]] == whole


def test_records_that_arrive_between_pages_shift_nothing(client, ingest):
    ingest([said(text) for text in "abcd"])
    pages = pages_of(client, "/memory/query", limit=2)

    first = next(pages)
    ingest([said("new")])

    assert [result["content"] for page in (first, *pages) for result in page["results"]] == list("dcba")


def test_a_cursor_that_is_not_the_lists_own_is_refused(client, ingest):
    ingest([said("a"), said("b")])
    foreign = client.get("/memory/query?limit=1").json()["next_cursor"]

    for cursor in (foreign, "nonsense", "LTE", "é", "="):
        reply = client.get("/memory/fixes", params={"cursor": cursor})
        assert (reply.status_code, reply.json()["detail"][:7]) == (422, "cursor:")
