"""Ask git whether a raw archive could be committed."""

import subprocess
from pathlib import Path

_NOT_IGNORED = 1


def git_would_take(archive: Path) -> bool:
    """False outside a repository, and without git."""
    file = archive.resolve() / "channels.json" if archive.is_dir() else archive.resolve()
    command = ["git", "-c", "core.fsmonitor=false", "check-ignore", "--quiet", "--", file.name]
    try:
        done = subprocess.run(command, cwd=file.parent, capture_output=True, timeout=30, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == _NOT_IGNORED
