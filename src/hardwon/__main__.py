"""The `mem` command, which is also `python -m hardwon`."""


def main() -> None:
    from hardwon import cli

    cli.main()


if __name__ == "__main__":
    main()
