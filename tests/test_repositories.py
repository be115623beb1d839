import json
import shutil
import subprocess
import sys

import pytest

from hardwon.repositories import folders_of, project_of, project_of_log, project_of_remote, repository_of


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


def repository(folder):
    folder.mkdir(parents=True)
    git(folder, "init")
    return folder


def test_the_name_outlives_a_new_remote_a_renamed_one_and_a_move(shop):
    names = [project_of(shop)]
    for change in (("add", "origin", "git@host.test:acme/shop"), ("set-url", "origin", "git@host.test:acme/store")):
        git(shop, "remote", *change)
        names.append(project_of(shop))
    names.append(project_of(shop.rename(shop.with_name("elsewhere"))))
    assert names == ["shop"] * 4


def test_a_later_clone_of_the_new_remote_has_the_old_name(shop, tmp_path):
    project_of(shop)
    git(shop, "remote", "add", "origin", "git@host.test:acme/store")
    project_of(shop)
    git(clone := repository(tmp_path / "clone"), "remote", "add", "origin", "https://host.test/acme/store.git")
    assert project_of(clone) == project_of_log("/gone/store", "https://host.test/acme/store") == "shop"


@pytest.mark.parametrize("remotes", [(None, None), ("a.test:api.git", "b.test:api.git"), ("../api.git", "../api.git")])
def test_two_repositories_with_one_folder_name_stay_apart(tmp_path, remotes):
    first, second = (repository(tmp_path / client / "api") for client in ("client-a", "client-b"))
    for folder, remote in zip((first, second), remotes, strict=True):
        git(folder.parent, "init", "--bare", "api.git")
        if remote:
            git(folder, "remote", "add", "origin", remote)
    names = [project_of(first), project_of(second)]
    assert names[0] == "api" != names[1]
    assert [project_of(first), project_of(second)] == names
    assert not list(tmp_path.glob("*/api.git/hardwon.json"))


def test_a_repository_made_where_another_stood_is_its_own(shop):
    project_of(shop)
    moved = shop.rename(shop.with_name("old"))
    assert project_of(repository(shop)) != project_of(moved) == "shop"


def test_logs_of_deleted_worktrees_and_of_the_folder_before_a_move_find_the_project(shop, tmp_path):
    git(shop, "remote", "add", "origin", "git@host.test:acme/shop")
    for name in ("seen", "unpruned"):
        git(shop, "worktree", "add", f"../{name}")
    shutil.rmtree(tmp_path / "unpruned")
    project_of(tmp_path / "seen")
    git(shop, "worktree", "remove", "../seen")
    assert project_of_log(str(tmp_path / "shop-worktrees/login"), None) == "acme/shop"
    moved = shop.rename(tmp_path / "moved")
    gone = [str(tmp_path / name) for name in ("seen", "unpruned", "shop")]
    assert {project_of_log(f"{folder}/src", None) for folder in gone} == {"acme/shop"}
    assert set(folders_of(moved)) == {str(moved), *gone}


@pytest.mark.parametrize(
    "folder",
    [
        "/u/shop",
        "/u/shop/.worktrees/me/login",
        "/u/shop/.claude/worktrees/login",
        "/u/shop.worktrees/login",
        "/u/.codex/worktrees/1f3a/shop",
        "/u/.cursor/worktrees/shop/login",
        r"C:\u\shop\worktrees\login",
    ],
)
def test_a_worktree_on_another_machine_is_named_after_its_main_checkout(folder):
    assert project_of_log(folder, None) == "shop"


def test_logs_of_an_unknown_folder_stay_out_of_its_namesake(shop):
    assert project_of(shop) == "shop" != project_of_log("/another/client/shop", None)


def test_a_look_without_keeping_writes_nothing(shop, home):
    assert project_of(shop, keep=False) == "shop"
    assert not home.exists()
    assert not (shop / ".git/hardwon.json").exists()


@pytest.mark.parametrize("damage", ["", "[1]", '{"project": 7}', "{"])
def test_a_damaged_mark_is_written_again(shop, damage):
    git(shop, "remote", "add", "origin", "git@host.test:acme/shop")
    (shop / ".git/hardwon.json").write_text(damage)
    assert project_of(shop) == json.loads((shop / ".git/hardwon.json").read_text())["project"] == "acme/shop"


def test_one_path_on_two_servers_is_one_project_only_if_the_histories_are_one(shop, tmp_path):
    mirror, stranger = tmp_path / "mirror", tmp_path / "stranger"
    git(tmp_path, "clone", str(shop), str(mirror))
    git(mirror, "remote", "remove", "origin")
    git(repository(stranger), "commit", "--allow-empty", "-m", "Another beginning")
    for folder in (shop, mirror, stranger):
        git(folder, "remote", "add", "origin", f"git@{folder.name}.test:acme/shop")
    assert project_of(shop) == project_of(mirror) == "acme/shop" != project_of(stranger)


@pytest.mark.parametrize("remote", [".", "../shop", "host.test:"])
def test_a_remote_that_names_nothing_else_leaves_the_folders_name(shop, remote):
    git(shop, "remote", "add", "origin", remote)
    assert project_of(shop, keep=False) == project_of(shop) == "shop"


def test_a_name_that_a_person_chose_is_not_given_to_a_later_folder(shop, tmp_path):
    repository_of(shop).rename("api")
    assert project_of(shop) == "api" != project_of(repository(tmp_path / "api"))
