import pytest

from tests.learn.learning import advice
from tests.transcripts import NO_MODULE, NO_UPSTREAM, failed, installing, pushing, ran

RICH = installing("rich", "pip install rich==14.0")


def corrected(command, error, correction):
    return [failed(command, error), ran(correction, "ok")]


def test_the_same_error_is_tier_1():
    assert advice(RICH, "python app.py", NO_MODULE.format("rich")) == (1, "pip install rich==14.0")


def test_a_name_in_both_error_and_fix_is_a_slot():
    assert advice(pushing("cart"), "git push", NO_UPSTREAM.format("login")) == (2, "git push -u origin login")


def test_a_correction_is_merged_onto_the_command_that_fails_now():
    run = corrected(
        "tar -xf a.tgz -C /opt/a", "tar: Cannot utime: Operation not permitted", "tar -xf a.tgz -C /opt/a -m"
    )
    asked = advice(run, "tar -xf b.tgz -C /opt/b", "tar: Cannot utime: Operation not permitted")
    assert asked == (1, "tar -xf b.tgz -C /opt/b -m")


def test_a_new_package_takes_its_distributions_name_and_not_the_old_version():
    assert advice(RICH, "python app.py", NO_MODULE.format("cv2")) == (2, "pip install opencv-python")


@pytest.mark.parametrize(
    ("command", "module"),
    [("python billing/run.py", "billing"), ("python app.py", "utils"), ("./runtests.py invoices", "invoices")],
)
def test_a_module_that_may_be_the_projects_own_is_not_installed(command, module):
    assert advice(RICH, command, NO_MODULE.format(module)) is None


@pytest.mark.parametrize("name", ["--force", "$(reboot)", "a;reboot", "../../x", "`id`"])
def test_output_cannot_smuggle_syntax_into_a_step(name):
    assert advice(pushing("cart"), "git push", NO_UPSTREAM.format(name)) is None


def test_a_name_that_the_fix_does_not_hold_is_no_slot():
    assert (
        advice(installing("yaml", "apt-get install -y parser-libs"), "python app.py", NO_MODULE.format("lxml")) is None
    )


def test_an_edit_of_source_is_never_adapted():
    error = "Traceback (most recent call last):\n  File \"app.py\", line 1\nImportError: cannot import name '{}'"
    run = [failed("python app.py", error.format("Mapping")), ran("sed -i /Mapping/d app.py"), ran("python app.py")]
    assert advice(run, "python app.py", error.format("Mapping"))[0] == 1
    assert advice(run, "python app.py", error.format("Sequence")) is None


def test_a_file_found_elsewhere_places_only_its_neighbours():
    error = "python: can't open file '/repo/{}': [Errno 2] No such file or directory"
    run = corrected("python pay/check_card.py", error.format("pay/check_card.py"), "python pay/tests/check_card.py")
    assert advice(run, "python pay/check_iban.py", error.format("pay/check_iban.py")) == (
        2,
        "python pay/tests/check_iban.py",
    )
    assert advice(run, "python mail/send.py", error.format("mail/send.py")) is None


def test_a_runner_is_offered_only_for_its_own_ecosystem():
    error = "bash: {}: command not found"
    run = corrected("tsc src", error.format("tsc"), "npx tsc src")
    assert advice(run, "eslint src", error.format("eslint")) == (2, "npx eslint src")
    assert advice(run, "mypy src", error.format("mypy")) is None


def test_a_variables_value_is_not_given_to_another_variable():
    error = "error: {} is not set"
    run = [failed("./go.sh", error.format("DB_HOST")), ran("export DB_HOST=db.internal"), ran("./go.sh", "ok")]
    assert advice(run, "./go.sh", error.format("MAIL_FROM")) == (2, "export MAIL_FROM=<value>")


def test_a_search_path_is_offered_only_for_a_module_that_the_project_has():
    run = corrected("python shop/run.py", NO_MODULE.format("shop"), "PYTHONPATH=. python shop/run.py")
    assert advice(run, "python mail/run.py", NO_MODULE.format("mail")) == (2, "PYTHONPATH=. python mail/run.py")
    assert advice(run, "python mail/run.py invoices", NO_MODULE.format("invoices")) is None


def test_a_scripts_own_folder_is_not_offered_as_a_search_path():
    run = corrected("python jobs/run.py", NO_MODULE.format("src"), "PYTHONPATH=$PWD python jobs/run.py")
    assert advice(run, "python jobs/send.py", NO_MODULE.format("src")) == (1, "PYTHONPATH=$PWD python jobs/send.py")
    assert advice(run, "python send.py", NO_MODULE.format("src")) is None


@pytest.mark.parametrize(
    "retry",
    ["git add 'app/[id]/page.tsx' lib/a.ts", 'git add lib/b.ts "app/[id]/page.tsx"', r"git add app/\[id\]/page.tsx"],
)
def test_quotes_that_a_shell_wanted_go_around_each_such_word_of_any_command(retry):
    error = "(eval):1: no matches found: {}"
    run = [
        failed("git add app/[id]/page.tsx lib/a.ts && git commit -m x", error.format("app/[id]/page.tsx")),
        ran(retry),
    ]
    asked = advice(run, "wc -l app/[year]/[day]/a.ts b.ts app/[x]/c.ts", error.format("app/[year]/[day]/a.ts"))
    assert asked == (2, "wc -l 'app/[year]/[day]/a.ts' b.ts 'app/[x]/c.ts'")
    assert advice(run, "git add logs/*.txt", error.format("logs/*.txt")) is None


def test_quotes_answer_a_syntax_error_over_parentheses():
    error = "bash: -c: line 1: syntax error near unexpected token `('"
    run = corrected("git add app/(shop)/page.tsx", error, "git add 'app/(shop)/page.tsx'")
    assert advice(run, "git diff app/(auth)/login.tsx", error) == (1, "git diff 'app/(auth)/login.tsx'")


def test_a_script_in_the_working_folder_stays_runnable():
    error, here = "error: the manifest is sealed", {"cwd": "/srv/shop"}
    run = [one | here for one in (failed("make", error), ran("/srv/shop/unseal-manifest"), ran("make"))]
    assert advice(run, "make", error) == (1, "./unseal-manifest")


def test_quotes_leave_what_the_shell_should_still_read():
    error = "zsh: no matches found: {}"
    run = corrected("git add app/[id]/a.ts", error.format("app/[id]/a.ts"), "git add 'app/[id]/a.ts'")
    _, step = advice(run, "X=a[1] git add ~/app/[x]/b.ts app/[x]/*.ts", error.format("/home/me/app/[x]/b.ts"))
    assert step == "X='a[1]' git add ~/'app/[x]/b.ts' app/[x]/*.ts"
