"""Run `mem context` for a shell, in that shell's folder and environment. It keeps code and the model, and no data."""

import io
import json
import logging
import os
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout

from hardwon.hooks.background.staying import stay


def _answer(line: bytes) -> str:
    """Unless it ends well, the caller is told nothing, and runs the command itself."""
    from hardwon import cli

    sent, printed, remarks = json.loads(line), io.StringIO(), io.StringIO()
    os.environ.clear()
    os.environ.update(sent["environment"])
    sys.argv[1:], sys.stdin = sent["args"], io.TextIOWrapper(io.BytesIO(sent["piped"].encode("latin-1")))
    logging.root.handlers.clear()
    try:
        with chdir(sent["folder"]), redirect_stdout(printed), redirect_stderr(remarks):
            cli.main()
    except SystemExit as end:
        return "" if end.code else json.dumps([printed.getvalue(), remarks.getvalue()])
    return ""


if __name__ == "__main__":
    stay(_answer)
