import json

import pytest

from hardwon.formats.agents.conversation import _read_call
from hardwon.learn.commands.tools import read_calls
from hardwon.learn.fixes.cautions import cautions_of
from tests.learn.learning import advice, remedies, taught
from tests.transcripts import NO_MODULE, failed, ran

BLOCKED = r"""{0} : File C:\Program Files\nodejs\{0}.ps1 cannot be loaded because running scripts is disabled on this
system. For more information, see about_Execution_Policies at https:/go.microsoft.com/fwlink/?LinkID=135170.
At line:1 char:1
+ {0} test
+ ~~~
    + CategoryInfo          : SecurityError: (:) [], PSSecurityException
    + FullyQualifiedErrorId : UnauthorizedAccess
"""
UNKNOWN = """{0} : The term '{0}' is not recognized as the name of a cmdlet, function, script file, or operable program.
Check the spelling of the name, or if a path was included, verify that the path is correct and try again.
At line:1 char:1
+ {0} -q
+ ~~~~~~
    + CategoryInfo          : ObjectNotFound: ({0}:String) [], CommandNotFoundException
    + FullyQualifiedErrorId : CommandNotFoundException
"""
UNSET = """Traceback (most recent call last):
  File "C:\\shop\\report.py", line 2, in <module>
    mode = os.environ["{0}"]
KeyError: '{0}'
"""
NO_MANIFEST = "npm error enoent Could not read package.json: Error: ENOENT: no such file or directory"


@pytest.mark.parametrize(
    ("words", "script"),
    [
        (["powershell.exe", "-NoProfile", "-Command", "npm test"], "npm test"),
        ([r"C:\Program Files\PowerShell\7\pwsh.exe", "-c", "$env:A='1'; npm test"], "$env:A='1'; npm test"),
        (["cmd.exe", "/d", "/C", "npm", "test"], "npm test"),
        (["/bin/bash", "-lc", "npm test"], "npm test"),
        (["sudo", "sh", "-c", "npm test"], "sudo sh -c 'npm test'"),
        (["pwsh", "-File", "a.ps1"], "pwsh -File a.ps1"),
    ],
)
def test_an_agents_own_shell_is_no_part_of_its_command(words, script):
    assert _read_call("shell", json.dumps({"command": words}), None).command == script


@pytest.mark.parametrize(
    ("command", "program", "args"),
    [
        (r".\.venv\Scripts\python.exe tools\job.py", "python", ("tools/job.py",)),
        (r'& "C:\Program Files\nodejs\npm.cmd" test 2>&1 | Select-Object -Last 5', "npm", ("test",)),
        ('pwsh -NoProfile -c "Set-Location web; npm test"', "npm", ("test",)),
        ('cmd /c "set A=1 && pytest -q"', "pytest", ("-q",)),
        ("$out = git status", "git", ("status",)),
        (r"grep -r 'C:\temp' . | sed s/a\\b//", "grep", ("-r", r"C:\temp", ".")),
    ],
)
def test_the_program_is_found_in_a_windows_command(command, program, args):
    call = read_calls(command, None).calls[-1]
    assert (call.program, call.args) == (program, args)


@pytest.mark.parametrize(("fixed", "adapted"), [("npm.cmd test", "npm.cmd ci"), ("cmd /c npm test", "cmd /c npm ci")])
def test_a_blocked_script_is_run_the_way_that_worked(fixed, adapted):
    run = [failed('powershell.exe -NoProfile -Command "npm test"', BLOCKED.format("npm")), ran(fixed, "3 passed")]
    assert remedies(*run) == [[fixed]]
    assert advice(run, "npm ci", BLOCKED.format("npm")) == (1, adapted)


def test_the_error_is_the_same_however_the_console_wraps_it():
    run = [failed("npm test", BLOCKED.format("npm")), ran("npm.cmd test", "3 passed")]
    rewrapped = BLOCKED.format("npm").replace("on this\nsystem. For more ", "on this system. For more \n")
    unwrapped = BLOCKED.format("npm").replace("this\nsystem", "this system").replace("npm : ", "npm: ")
    assert advice(run, "npm test", rewrapped) == advice(run, "npm test", unwrapped) == (1, "npm.cmd test")


@pytest.mark.parametrize("setting", ["$env:APP_ENV='dev';", "$env:APP_ENV = 'dev'\n"])
def test_a_variable_is_set_as_powershell_sets_it(setting):
    run = [failed("python report.py", UNSET.format("APP_ENV")), ran(f"{setting} python report.py", "ready")]
    assert advice(run, "python report.py", UNSET.format("APP_ENV")) == (1, "$env:APP_ENV='dev'; python report.py")
    assert advice(run, "python report.py -v", UNSET.format("APP_ENV")) == (1, "$env:APP_ENV='dev'; python report.py -v")


def test_a_variable_set_in_an_earlier_step_is_adapted_without_its_value():
    error = UNSET.format("APP_ENV")
    run = [failed("python report.py", error), ran("$env:APP_ENV = 'dev'"), ran("python report.py", "ready")]
    assert advice(run, "python report.py", UNSET.format("REGION")) == (2, "$env:REGION=<value>")


def test_a_posix_variable_that_powershell_refuses_is_respelled():
    fixed = "$env:APP_ENV='dev'; python report.py"
    assert remedies(failed("APP_ENV=dev python report.py", UNKNOWN.format("APP_ENV=dev")), ran(fixed)) == [[fixed]]


def test_a_variable_is_set_as_cmd_sets_it():
    run = [failed("python report.py", UNSET.format("APP_ENV")), ran('set "APP_ENV=dev" && python report.py', "ready")]
    assert remedies(*run) == [['set "APP_ENV=dev" && python report.py']]


def test_a_variable_from_a_posix_run_is_spelled_for_powershell():
    run = [failed("python report.py", UNSET.format("APP_ENV")), ran("APP_ENV=dev python report.py", "ready")]
    answer = advice(run, r"python .\report.py", UNSET.format("APP_ENV"))
    assert answer == (1, r"$env:APP_ENV='dev'; python .\report.py")


def test_a_change_of_folder_is_offered_without_the_operator_that_windows_powershell_lacks():
    run = [failed("npm test", NO_MANIFEST), ran("Set-Location web; npm test", "3 passed")]
    assert advice(run, "npm run lint", NO_MANIFEST) == (1, "cd web; npm run lint")


@pytest.mark.parametrize(
    "error", [UNKNOWN, "'{0}' is not recognized as an internal or external command,\noperable program or batch file."]
)
def test_a_missing_program_is_installed(error):
    run = [failed("ruff check", error.format("ruff")), ran("py -m pip install ruff"), ran("ruff check", "ok")]
    assert advice(run, "mypy src", error.format("mypy")) == (2, "py -m pip install mypy")


def test_a_look_is_no_fix_and_a_removal_is_marked():
    error = r"Error: EEXIST: file already exists, mkdir 'C:\shop\dist'"
    steps = [ran("Get-ChildItem dist", "a.js"), ran(r"Remove-Item -Recurse -Force .\dist"), ran("npm run build", "ok")]
    (found,) = taught(failed("npm run build", error), *steps).occurrences
    assert [action.text for action in found.actions] == [r"Remove-Item -Recurse -Force .\dist"]
    assert cautions_of(found.actions, found.symptom, 1, ()) == ["destructive"]


def test_an_environment_is_activated_as_it_was():
    steps = [ran(r".\.venv\Scripts\Activate.ps1; python app.py", "ready")]
    assert remedies(failed("python app.py", NO_MODULE.format("yaml")), *steps) == [[r".\.venv\Scripts\Activate.ps1"]]
