"""Output is untrusted, and advice is run without a second look."""

import json

import pytest

from tests.learn.learning import advice, fitted, remedies
from tests.transcripts import NO_MODULE, failed, ran

EXISTS = "Error: EEXIST: file already exists, mkdir '{}'"
DENIED = "error: cannot write to '{}': Permission denied"
DUBIOUS = "fatal: detected dubious ownership in repository at '{}'"


@pytest.mark.parametrize(
    "place", ["/home/me/Documents", "/srv/shop/*", "/srv/shop/out/keys", "/home/me/cache", "/etc/ssh"]
)
@pytest.mark.parametrize(
    ("error", "step"),
    [
        (EXISTS, "rm -rf {}"),
        (EXISTS, "find {} -delete"),
        (EXISTS, "ls {} | xargs rm"),
        (DENIED, "sudo chown -R ci {}"),
        (DENIED, "chmod -R a+w {}"),
        (DENIED, "chmod +x {}"),
        (DENIED, "chmod 700 {}"),
        (DUBIOUS, "git config --global --add safe.directory {}"),
    ],
)
def test_a_dangerous_step_is_not_moved_to_a_place_that_only_the_error_names(error, step, place):
    learned = "/srv/shop/out/cache"
    run = [failed("./build.sh", error.format(learned)), ran(step.format(learned)), ran("./build.sh", "ok")]
    assert advice(run, "./build.sh", error.format(learned)) == (1, step.format(learned))
    assert advice(run, "./build.sh", error.format(place)) is None


def test_a_dangerous_step_follows_the_askers_own_command_among_neighbours_alone():
    error, command = "fatal: destination path '{}' already exists", "git clone shop.git {}"
    run = [
        failed(command.format("/ci/one"), error.format("/ci/one")),
        ran("rm -rf /ci/one"),
        ran(command.format("/ci/one")),
    ]
    assert advice(run, command.format("/ci/two"), error.format("/ci/two"))[1:] == ("rm -rf /ci/two",)
    assert advice(run, command.format("/home/me"), error.format("/home/me")) is None


@pytest.mark.parametrize("place", ["uploads/gen", "./gen", "bin/../uploads/gen", "bin/sub/gen", "/tmp/gen"])
def test_a_file_is_made_runnable_only_beside_the_learned_one_or_where_the_command_points(place):
    error = "make: {}: Permission denied"
    run = [failed("make", error.format("bin/gen")), ran("chmod +x bin/gen"), ran("make", "ok")]
    assert advice(run, "make", error.format("bin/pack")) == (2, "chmod +x bin/pack")
    assert advice(run, "make", error.format(place)) is None


def test_another_process_is_not_killed_on_an_errors_word():
    error = "error: the lock is held by pid {}"
    run = [failed("./serve.sh", error.format(4411)), ran("kill 4411"), ran("./serve.sh", "ok")]
    assert advice(run, "./serve.sh", error.format(2290)) is None
    assert advice(run, "./serve.sh", error.format(1)) is None


@pytest.mark.parametrize(
    ("command", "error", "step"),
    [
        ("python app.py", NO_MODULE, "pixi add {}"),
        ("python app.py", NO_MODULE, "pip install -v {}"),
        ("make gen", "make: {}: command not found", "go install example.com/tools/{}@latest"),
        ("./lint.sh", "./lint.sh: line 3: {}: command not found", "npx {} --init"),
    ],
)
def test_whatever_fetches_a_package_that_only_the_error_names_is_marked(command, error, step):
    run = [failed(command, error.format("rich")), ran(step.format("rich")), ran(command, "ok")]
    fitting = fitted(run, command, error.format("typer"))
    assert (fitting.steps, fitting.cautions) == ((step.format("typer"),), ("unverified_package",))
    assert fitted(run, command, error.format("rich")).cautions == ()


@pytest.mark.parametrize("newline", ["\n", "\r", "\r\n", "\u2028", "\x0b"])
def test_every_line_of_an_edit_is_a_comment(newline):
    refused = failed("proxy -t", 'error: unknown directive "listne"')
    edit = {
        "file_path": f"proxy.conf{newline}reboot{newline}x.conf",
        "old_string": "listne 80",
        "new_string": f"listen{newline}halt",
    }
    [steps] = remedies(refused, ran(json.dumps(edit), tool="Edit"), ran("proxy -t", "ok"))
    assert all(line.startswith("#") for step in steps for line in step.splitlines())


NO_SCRIPT = 'error: Script not found "lint"'


@pytest.mark.parametrize("asked", ["relay bun run lint", "rtk make lint", "timeout 9 deno task lint"])
def test_a_correction_is_not_merged_onto_another_program(asked):
    assert advice([failed("bun run lint", NO_SCRIPT), ran("bun run lint:fix")], asked, NO_SCRIPT) is None


def test_a_correction_is_merged_behind_a_wrapper():
    run = [failed("bun run lint", NO_SCRIPT), ran("bun run lint:all")]
    assert advice(run, "rtk bun run lint", NO_SCRIPT) == (1, "rtk bun run lint:all")


@pytest.mark.parametrize(
    "error",
    [
        "error: Cannot find module '@shop/core' from '/srv/shop/packages/mail/src/send.test.ts'",
        "src/send.ts(1,22): error TS2307: Cannot find module '@shop/core' or its corresponding type declarations.",
        'Error: Failed to resolve entry for package "@shop/core".',
    ],
)
def test_a_missing_module_is_known_under_another_packages_command(error):
    first = "error: Cannot find module '@shop/core' from '/srv/shop/packages/web/src/cart.test.ts'"
    build = "bun run --filter @shop/core build"
    run = [
        failed("cd packages/web && bun test", first),
        ran(build, "Done"),
        ran("cd packages/web && bun test", "3 pass"),
    ]
    assert advice(run, "bun run --filter @shop/mail test", error)[1:] == (build,)


@pytest.mark.parametrize("step", ["rm -r {}", "mv {} /tmp/old", "echo > {}"])
@pytest.mark.parametrize(("command", "name"), [("kit up src/main.c", "src"), ("kit up --data-dir x", "data")])
def test_a_part_of_the_askers_words_does_not_name_a_place_for_a_dangerous_step(step, command, name):
    error = "error: '{}' is corrupt"
    run = [failed("kit up", error.format("cache")), ran(step.format("cache")), ran("kit up", "ok")]
    assert advice(run, "kit up", error.format("cache")) == (1, step.format("cache"))
    assert advice(run, command, error.format(name)) is None
