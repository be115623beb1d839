"""Which programs belong to one ecosystem."""

from hardwon.programs.facts import known


def one_family(one: str, other: str) -> bool:
    families = known().families
    return one == other or (one in families and families[one] == families.get(other))


def cannot_launch(launcher: str, program: str) -> bool:
    """`npx` will not find `pytest`, and `file` is not in `~/.cargo/bin`."""
    facts = known()
    reached = {family for family, way in facts.reached_through.items() if way.search(launcher)}
    family = facts.families.get(program, "system" if facts.is_standard(program) else None)
    return bool(reached) and family is not None and family not in reached
