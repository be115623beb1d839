import pytest

from tests.learn.learning import remedies, taught
from tests.transcripts import NO_MODULE, failed, installing, pushing, ran, said

MISSING = failed("python app.py", NO_MODULE.format("rich"))
INSTALL = ran("pip install rich", "Successfully installed rich-14.0")
PASSES = ran("python app.py", "ready")


def test_the_steps_between_a_failure_and_its_success_are_the_fix():
    (found,) = taught(*installing()).occurrences
    assert (found.failed_at, found.fixed_by, found.confirmed_at) == (0, (1,), 2)


def test_a_corrected_command_is_both_fix_and_confirmation():
    (found,) = taught(*pushing()).occurrences
    assert (found.fixed_by, found.confirmed_at, found.actions[0].kind) == ((2,), 2, "correction")


def test_a_claim_of_success_confirms_nothing():
    assert remedies(MISSING, INSTALL, said("That fixed it: the app runs now.")) == []


def test_another_commands_success_confirms_nothing():
    assert remedies(MISSING, INSTALL, ran("python other.py", "ready")) == []


def test_a_retry_under_another_wrapper_confirms():
    retry = ran("cd . && timeout 60 python3 app.py 2>&1 | tail -5", "ready")
    assert remedies(MISSING, INSTALL, retry) == [["pip install rich"]]


def test_inspection_and_changes_in_passing_get_no_credit():
    passing = [ran("frobctl show deps", "none"), ran("echo todo >> NOTES.md"), ran("git tag v2"), ran("mkdir charts")]
    assert remedies(MISSING, *passing[:2], INSTALL, *passing[2:], PASSES) == [["pip install rich"]]


def test_getting_further_confirms_but_proves_less():
    further = failed("python app.py", NO_MODULE.format("typer"))
    (weak,), (strong,) = taught(MISSING, INSTALL, further).occurrences, taught(MISSING, INSTALL, PASSES).occurrences
    assert weak.actions == strong.actions
    assert weak.strength < strong.strength


def test_an_error_that_blames_the_change_confirms_nothing():
    refused = failed("rsync -a src/ out/", "rsync: mkdir out failed: Permission denied (13)")
    assert remedies(refused, failed("rsync -a --forced src/ out/", "rsync: --forced: unknown option")) == []


def test_a_plain_retry_teaches_no_fix():
    flaky = failed("npm ci", "npm error network ECONNRESET")
    learned = taught(flaky, ran("sleep 5"), ran("npm ci", "added 3 packages"))
    assert learned.occurrences == ()
    assert learned.sightings[0].passed_on_retry


def test_an_attempt_after_which_it_failed_again_did_not_help():
    learned = taught(MISSING, ran("pip install -U pip"), MISSING, INSTALL, PASSES)
    assert learned.occurrences[0].did_not_help == ("pip install -U pip",)
    assert learned.occurrences[0].fixed_by == (3,)


def test_a_remedy_that_failed_itself_did_not_help_and_has_a_fix_of_its_own():
    missing, *fix = installing("yaml", "pip install pyyaml")
    wrong = failed("pip install yaml", "ERROR: No matching distribution found for yaml")
    module, package = taught(missing, wrong, *fix).occurrences
    assert module.did_not_help == ("pip install yaml",)
    assert [action.text for action in package.actions] == ["pip install pyyaml"]


def test_an_attempt_that_the_fix_builds_on_is_part_of_it():
    refused = failed("./serve.sh", "error: DB_URL is not set")
    steps = [ran("cp env.example local.env"), refused, ran("source local.env"), ran("./serve.sh", "listening")]
    assert remedies(refused, *steps) == [["cp env.example local.env", "source local.env"]]


def test_a_change_after_which_the_same_check_refused_otherwise_gets_no_credit():
    def raised(message):
        frames = '  File "job.py", line 4, in run\n  File "/env/site-packages/gpu/core.py", line 9, in start\n'
        return failed("python job.py", f"Traceback (most recent call last):\n{frames}RuntimeError: {message}")

    steps = [ran("pip install gpu-kernels"), raised("no driver for this card"), ran("export DEVICE=cpu")]
    found = remedies(raised("gpu kernels are not built"), *steps, ran("python job.py", "done"))
    assert found[0] == ["export DEVICE=cpu"]


def test_repairing_ones_own_slip_stays_evidence():
    written = ran("cat > try.py <<'EOF'\nprint(totl)\nEOF")
    slip = failed("python try.py", "  File \"try.py\", line 1\nNameError: name 'totl' is not defined")
    assert remedies(written, slip, ran("sed -i s/totl/total/ try.py"), ran("python try.py", "3")) == []


def test_a_notebook_without_exit_codes_teaches_too():
    cells = [("import rich", NO_MODULE.format("rich")), ("!pip install rich", "Successfully installed rich-14.0")]
    records = [ran(code, output, None, tool="ipython") for code, output in [*cells, ("import rich", "")]]
    assert remedies(*records) == [["pip install rich"]]


def test_an_api_call_with_a_changed_argument_is_a_fix():
    refused = ran('{"order": 7, "unit": "kilo"}', "Error: unknown unit kilo", None, tool="ship_order")
    accepted = ran('{"order": 7, "unit": "kg"}', '{"status": "shipped"}', None, tool="ship_order")
    assert remedies(refused, accepted) == [['ship_order {"order": 7, "unit": "kg"}']]


def test_an_edit_is_described_in_a_line_that_runs_nothing():
    refused = failed("proxy -t -c proxy.conf", 'error: unknown directive "listne" in proxy.conf:3')
    edit = ran('{"file_path": "proxy.conf", "old_string": "listne 80", "new_string": "listen 80"}', tool="Edit")
    assert remedies(refused, edit, ran("proxy -t -c proxy.conf", "ok")) == [
        ["# edit proxy.conf: replace `listne 80` with `listen 80`"]
    ]


def test_steps_do_not_keep_one_checkouts_path():
    refused = failed("make dist", "cp: cannot create regular file 'out/app': No such file or directory", cwd="/ci/7")
    assert remedies(refused, ran("mkdir /ci/7/out", cwd="/ci/7"), ran("make dist", cwd="/ci/7")) == [["mkdir out"]]


NO_COMPILER = "error: can't find the Zig compiler"
ZIG = ran(
    "sh install-zig.sh", 'Zig compiler installed. To use it, run: . "$HOME/.zg/env", or add $HOME/.zg/bin to PATH'
)


@pytest.mark.parametrize("loading", [". $HOME/.zg/env", "export PATH=$HOME/.zg/bin:$PATH"])
def test_loading_what_an_installer_names_is_part_of_the_fix(loading):
    run = [failed("make", NO_COMPILER), ZIG, ran("export BACKUP=$HOME/.zg/b"), ran(loading), ran("make", "done")]
    assert remedies(*run) == [["sh install-zig.sh", loading]]


def test_going_back_to_a_command_that_failed_long_ago_is_no_correction():
    attempts = [failed(f"pip install turbo==1.{minor}", NO_COMPILER) for minor in range(7)]
    run = [*attempts, ran("sh setup.sh", "done"), ran("pip install turbo==1.0", "Successfully installed")]
    assert remedies(*run) == [["sh setup.sh"]]


def test_a_value_whose_kind_the_next_error_blames_did_not_help():
    def paying(method, answer):
        return ran(f'{{"order": 7, "method": "{method}"}}', answer, None, tool="pay")

    run = [paying("card_12", "Error: method not found"), paying("voucher_71", "Error: a voucher cannot pay for this")]
    assert remedies(*run) == []
    assert remedies(*run, paying("card_34", '{"status": "paid"}'))[0] == ['pay {"order": 7, "method": "card_34"}']


@pytest.mark.parametrize(
    "output",
    [
        "Exit code 2\n/bin/bash: eval: line 1: syntax error near unexpected token `then'",
        'sh: 1: Syntax error: "then" unexpected',
        "(eval):1: parse error near `then'",
    ],
)
def test_a_command_that_could_not_be_parsed_confirms_nothing(output):
    assert remedies(MISSING, INSTALL, failed("python app.py; then", output)) == []


CELL = "import rich\nrich.print('a table of all the orders of this week, and their totals')"


@pytest.mark.parametrize(
    ("cell", "output"),
    [
        (f'!python -c "\n{CELL}\n"', '  Cell In[3], line 4\n    "\n    ^\nSyntaxError: unterminated string literal'),
        (f'open("t.py", "w").write("""{CELL}""")', ""),
    ],
    ids=["unparsed", "saved"],
)
def test_a_cell_that_did_not_run_the_code_confirms_nothing(cell, output):
    cells = [(CELL, NO_MODULE.format("rich")), ("!pip install rich", "Successfully installed"), (cell, output)]
    assert remedies(*(ran(code, text, None, tool="ipython") for code, text in cells)) == []
