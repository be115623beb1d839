import pytest

from hardwon.learn import read_symptom
from tests.learn.learning import advice
from tests.transcripts import installing

MISSING = "ModuleNotFoundError: No module named 'till_plugin'"
TRACEBACKS = {
    "interpreter": f"""Traceback (most recent call last):
  File "/srv/shop.py", line 3, in load
    return import_module(name)
  File "<frozen importlib._bootstrap>", line 1140, in _find_and_load_unlocked
{MISSING}""",
    "rich": f"""╭──────────── Traceback (most recent call last) ────────────╮
│ /srv/shop.py:3 in load                                    │
│                                                           │
│   2 def load(name):                                       │
│ ❱ 3 │   return import_module(name)                        │
│                                                           │
│ /usr/lib/python3.11/importlib/__init__.py:126 in          │
│ import_module                                             │
│                                                           │
│ ❱ 126 │   return _bootstrap._gcd_import(name, package)    │
│ in _find_and_load_unlocked:1140                           │
╰───────────────────────────────────────────────────────────╯
{MISSING}""",
    "ipython": f"""ModuleNotFoundError                       Traceback (most recent call last)
File /srv/shop.py:3, in load(name)
      2 def load(name):
----> 3     return import_module(name)

File <frozen importlib._bootstrap>:1140, in _find_and_load_unlocked(name, import_)

{MISSING}""",
    "pytest-short": f"""shop.py:3: in load
    return import_module(name)
<frozen importlib._bootstrap>:1140: in _find_and_load_unlocked
    ???
E   {MISSING}""",
    "pytest-long": f"""    def load(name):
>       return import_module(name)

shop.py:3:
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _

>   ???
E   {MISSING}

<frozen importlib._bootstrap>:1140: ModuleNotFoundError""",
}
each_form = pytest.mark.parametrize("output", TRACEBACKS.values(), ids=list(TRACEBACKS))


@each_form
def test_the_failing_line_is_the_projects_last(output):
    assert read_symptom(output).site == "return import_module(name)"


@each_form
def test_a_module_that_is_loaded_by_name_is_not_installed(output):
    run = installing("rich", "pip install rich")
    assert advice(run, "python app.py", output) is None
    assert advice(run, "python app.py", MISSING) == (2, "pip install till_plugin")


def test_a_path_may_hold_a_space():
    output = "/usr/lib/importlib/__init__.py:9: in import_module\n    ???\nmy tests/a.py:1: in <module>\n    import x\n"
    assert read_symptom(f"{output}E   {MISSING}").site == "import x"
