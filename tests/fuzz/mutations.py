"""Damage a good input a little, and see that its reader neither crashes nor hangs."""

import copy
import os
import random
import signal
import traceback

from hardwon.model.problems import HardwonError

ROUNDS = int(os.environ.get("HARDWON_FUZZ_ROUNDS", "60"))
_FIRST_SEED = int(os.environ.get("HARDWON_FUZZ_SEED", "0"))
_HANG_CPU_SECONDS = 5
_VALUES = [None, True, 0, -1, 1.5, 10**30, 1e308, float("nan"), "", " ", "x", "\ud800", "\0", "9" * 5000, [], {}]
_VALUES += [
    [None],
    [[]],
    [1],
    ["x"],
    [{}],
    {"": None},
    {"type": []},
    "0001-01-01T00:00:00+23:59",
    "9999-12-31T23:59:59-23:59",
]
_PIECES = [
    *"\"'`\\$(){}[]<>|&;#*?!~=@:,.-/%+ \t\n\r\0a9é²\u2028\ufeff",
    "$(",
    "${",
    "<<",
    "<<E\n",
    "**/",
    "{a,",
    "```",
    "---\n",
]
_PIECES += [
    "=?utf-8?b?",
    "&#",
    "<!--",
    "<![",
    "&a ",
    "*a",
    "!!",
    "- ",
    "sudo ",
    "sh -c ",
    "env ",
    "<b>",
    "> ",
    "9" * 30,
]


def damaged_text(dice, text):
    for _ in range(dice.randint(1, 3)):
        start = dice.randint(0, len(text))
        end = min(len(text), start + dice.choice([0, 0, 1, 5, 40, len(text)]))
        piece = dice.choice(["", text[start:end][:20] * 2, *dice.sample(_PIECES, 4)])
        text = text[:start] + piece * dice.choice([1] * 9 + [2, 40, 3000]) + text[end:]
    return text


def damaged_json(dice, value):
    root = [copy.deepcopy(value)]
    for _ in range(dice.randint(1, 3)):
        places = list(_places(root))
        (holder, key), (other, other_key) = dice.choice(places), dice.choice(places)
        way = dice.random()
        if way < 0.15 and holder is not root:
            del holder[key]
        elif way < 0.3:
            holder[key] = copy.deepcopy(other[other_key])
        elif way < 0.55 and isinstance(holder[key], str):
            holder[key] = damaged_text(dice, holder[key])
        else:
            holder[key] = copy.deepcopy(dice.choice(_VALUES))
    return root[0]


def _places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _places(value)


class _Hang(BaseException):
    pass


def crashes(attempt, *, rounds=ROUNDS, refusals=HardwonError):
    """`attempt` is given seeded dice. Each place that raised is listed once, with its first seed."""

    def give_up(*_):
        raise _Hang

    found, before = {}, signal.signal(signal.SIGVTALRM, give_up)
    for seed in range(_FIRST_SEED, _FIRST_SEED + rounds):
        signal.setitimer(signal.ITIMER_VIRTUAL, _HANG_CPU_SECONDS)
        try:
            attempt(random.Random(seed))
        except refusals:
            pass
        except (Exception, _Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = next((one for one in reversed(frames) if "/hardwon/" in one.filename), frames[-1])
            place = f"{last.filename.rpartition('/hardwon/')[2]}:{last.lineno}"
            found.setdefault(place, f"seed {seed}: {place}: {error!r:.200}")
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, before)
    return "\n".join(found.values())
