"""Answer hooks from the store when there is no service.

Loading the code takes most of a second, so the process stays. It keeps no data, and opens the store for each
question: an answer is never stale.
"""

import json
import os
from typing import get_args

from hardwon.hooks.asking import Question
from hardwon.hooks.background.staying import stay


def _answer(line: bytes) -> str:
    from hardwon.client import Memory

    try:
        sent = json.loads(line)
        for name in [name for name in os.environ if name.startswith(("MEM_", "PG"))]:
            del os.environ[name]
        os.environ.update(sent["settings"], MEM_EMBEDDING_MODEL="none")
        with Memory() as memory:
            ask = {name: getattr(memory, name) for name in get_args(Question)}[sent["question"]]
            return str(ask(**sent["fields"]).model_dump_json())
    except Exception as error:
        return json.dumps({"detail": str(error) or type(error).__name__})


if __name__ == "__main__":
    stay(_answer)
