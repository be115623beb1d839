import subprocess
import sys

import pytest

from hardwon.repositories import project_of, project_of_remote


def git(folder, *args):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", "-C", folder, *identity, *args], check=True, capture_output=True)


@pytest.fixture
def shop(tmp_path):
    git(tmp_path, "init", "shop")
    git(tmp_path / "shop", "commit", "--allow-empty", "-m", "Begin")
    return tmp_path / "shop"


@pytest.mark.parametrize(("remote", "name"), [(None, "shop"), ("git@host.test:Acme/Store.git", "acme/store")])
def test_all_checkouts_of_a_repository_have_one_project(shop, remote, name):
    if remote:
        git(shop, "remote", "add", "backup", "https://host.test/other/copy")
        git(shop, "remote", "add", "origin", remote)
    git(shop, "worktree", "add", "../feature")
    git(shop.parent, "clone", "shop", "second")
    git(shop.parent, "clone", "second", "third")
    folders = ["shop", "shop/src/not-there", "feature", "second", "third"]
    assert [project_of(shop.parent / folder) for folder in folders] == [name] * len(folders)


def test_a_repository_inside_another_is_its_own(shop):
    git(shop, "init", "vendored")
    assert project_of(shop / "vendored") == "vendored"


def test_a_folder_outside_any_repository_has_none(tmp_path):
    assert project_of(tmp_path) is None


@pytest.mark.parametrize(
    "url", ["https://me:hunter2@host.test/acme/shop.git", "ssh://git@host.test:22/acme/shop/", "work:acme/shop"]
)
def test_every_spelling_of_an_address_gives_one_name(url):
    assert project_of_remote(url) == "acme/shop"


def test_it_loads_only_the_standard_library():
    code = "import sys; old = set(sys.modules); import hardwon.repositories; print(*set(sys.modules) - old)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"hardwon"}
