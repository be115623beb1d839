"""The `mem` command, which is also `python -m hardwon`."""

import gc
import sys


def main() -> None:
    """The commands that come with an agent's or a person's every step start without the slow parser."""
    args = sys.argv[1:]
    if args[:2] == ["hooks", "run"] and not {"-h", "--help"} & set(args):
        gc.disable()
        from hardwon.hooks import running

        running.main(args[2:])
    elif args[:2] == ["run", "--"] and args[2:]:
        from hardwon.hooks import shell

        sys.exit(shell.run(args[2:]))
    elif not (args[:1] == ["context"] and sys.platform != "win32" and _has_been_answered(args)):
        from hardwon.garbage import collect_seldom

        collect_seldom()
        from hardwon import cli

        cli.main()


def _has_been_answered(args: list[str]) -> bool:
    from hardwon.standby import asking

    return asking.has_run(args)


if __name__ == "__main__":
    main()
