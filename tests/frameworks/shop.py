"""Tools that every framework is given."""

import json

from hardwon import Guard


class Shop:
    def __init__(self):
        self.calls = []
        self.unlocked = set()

    def tools(self):
        def ship_order(order_id: str, unit: str) -> str:
            """Ship an order."""
            self.calls.append("ship_order")
            if unit != "kg":
                raise ValueError(f"unknown unit {unit}")
            return "shipped"

        def edit_order(order_id: str, boxes: int) -> str:
            """Change an order. It returns its error."""
            self.calls.append("edit_order")
            return "changed" if order_id in self.unlocked else f"Error: order {order_id} is locked, unlock it"

        def unlock_order(order_id: str) -> str:
            """Unlock an order."""
            self.calls.append("unlock_order")
            if order_id == "gone":
                raise LookupError("no such order")
            self.unlocked.add(order_id)
            return "unlocked"

        def bash(command: str) -> str:
            """Run a command."""
            self.calls.append(command)
            return ""

        return [ship_order, edit_order, unlock_order, bash]


def ship(order, unit):
    return "ship_order", {"order_id": order, "unit": unit}


def edit(order, boxes=2):
    return "edit_order", {"order_id": order, "boxes": boxes}


def unlock(order):
    return "unlock_order", {"order_id": order}


def rule(memory, text, project="shop", **guard):
    memory.remember(
        "Rule", text, kind="correction", verified=True, project=project, guard=Guard(**guard) if guard else None
    )


def teach_units(memory, error="ValueError: unknown unit KG", project="shop"):
    def shipping(unit, text):
        return {
            "role": "tool_result",
            "tool": "ship_order",
            "command": json.dumps(ship("A-101", unit)[1]),
            "text": text,
        }

    failure = shipping("KG", error) | {"is_error": True}
    memory.ingest([failure, shipping("kg", "shipped")], project=project)
