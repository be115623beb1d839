import pytest

from hardwon.learn.skills import likeness
from tests.learn.skills.transcripts import asks, deployment, failed, ran, task_of


def deployed():
    return [task_of(*deployment("Deploy cart to prod", "cart"))]


@pytest.mark.parametrize("request_", ["Ship mail", "Could you roll out mail?", "mail has to be live by noon"])
def test_other_words_for_a_task_are_the_same_task(request_):
    assert likeness(task_of(*deployment(request_, "mail")), deployed()) > 0


@pytest.mark.parametrize("command", ["pg_dump -f shop.dump shop", "kubectl apply -f backup-job.yaml"])
def test_a_backup_is_no_deployment(command):
    assert likeness(task_of(asks("Back up the shop database"), ran(command)), deployed()) == 0


def test_a_failed_run_is_like_the_skill_that_it_followed():
    task = task_of(asks("Deploy mail"), failed("kubectl apply -f mail.yaml", "Error from server (Forbidden): no"))
    assert not task.succeeded
    assert likeness(task, deployed()) > 0


def test_a_closer_run_fits_better():
    close = task_of(*deployment("Deploy mail to prod", "mail"))
    far = task_of(asks("Ship the new thing"), ran("kubectl apply -k overlays/eu"))
    assert likeness(close, deployed()) > likeness(far, deployed()) > 0


def test_scripts_of_one_name_in_two_projects_stay_apart():
    one = task_of(asks("Train the tagger on the news corpus"), ran("python train.py --corpus news --layers 2"))
    other = task_of(asks("Train a diffusion model"), ran("python train.py --steps 10 --size 64"))
    assert likeness(one, [other]) == 0
