import asyncio

import pytest
from pydantic_ai import Agent, ApprovalRequired, BinaryContent, DeferredToolRequests, ToolFailed

from hardwon.pydantic_ai import MemoryCapability
from tests.frameworks.drivers import Replies
from tests.frameworks.shop import ship, teach_units


@pytest.fixture
def run(memory):
    def run(tools, *script, **options):
        replies, capability = Replies(*script, "Done."), MemoryCapability(memory, project="shop", timeout=60)
        try:
            asyncio.run(Agent(replies.model, tools=tools, capabilities=[capability], **options).run("Go."))
        finally:
            assert capability.flush()
        return replies.seen.results

    return run


def test_an_exception_still_ends_the_run_and_carries_the_fix_as_a_note(memory, shop, run):
    teach_units(memory)
    with pytest.raises(ValueError, match="unknown unit KG") as raised:
        run(shop.tools(), ship("B-202", "KG"))
    assert '"unit": "kg"' in raised.value.__notes__[0]


def test_a_tool_that_fails_for_good_is_given_the_fix(memory, run):
    def ship_order(order_id: str, unit: str):
        raise ToolFailed(f"ValueError: unknown unit {unit}")

    teach_units(memory)
    assert '"unit": "kg"' in run([ship_order], ship("B-202", "KG"))[0]


def test_arguments_that_do_not_validate_teach_a_fix(shop, run):
    run(shop.tools(), ("unlock_order", {"id": "A-101"}), ("unlock_order", {"order_id": "A-101"}))
    [result] = run(shop.tools(), ("unlock_order", {"id": "B-202"}))
    assert ("Field required" in result, 'unlock_order {"order_id": "B-202"}' in result) == (True, True)


def test_a_call_that_waits_for_approval_has_not_failed(memory, run):
    def refund():
        raise ApprovalRequired

    run([refund], ("refund", {}), output_type=[str, DeferredToolRequests])
    assert memory.errors().errors == []


def test_a_result_that_is_no_text_is_passed_on_and_recorded(memory, run):
    def photo():
        return BinaryContent(b"\x89PNG\xff", media_type="image/png")

    run([photo], ("photo", {}))
    assert "photo" in {one.tool for one in memory.query(entity_type="record").results}
