"""`python -m hardwon` is `mem`."""

from hardwon.cli import main

main()
