"""The `mem` command, which is also `python -m hardwon`."""

import gc
import sys


def main() -> None:
    """The two commands that wrap an agent's or a person's every step start without the slow parser."""
    args = sys.argv[1:]
    if args[:2] == ["hooks", "run"] and not {"-h", "--help"} & set(args):
        gc.disable()
        from hardwon.hooks import running

        running.main(args[2:])
    elif args[:2] == ["run", "--"] and args[2:]:
        from hardwon.hooks import shell

        sys.exit(shell.run(args[2:]))
    else:
        from hardwon import cli

        cli.main()


if __name__ == "__main__":
    main()
