"""Every page. An id comes last in a path, because it may hold slashes."""

from hardwon.web.pages import ask, editing, errors, items, notes, overview, procedures, review, runs, signing_in
from hardwon.web.pages.procedure_form import new_procedure
from hardwon.web.routing import ACTION, FORM, SIGN_IN, Page

PAGES = (
    Page("/", overview.overview),
    Page("/ask", ask.ask, FORM),
    Page("/search", ask.search),
    Page("/errors", errors.errors),
    Page("/errors/{id}", errors.error),
    Page("/fixes", errors.fixes),
    Page("/fixes/new", errors.new_fix, FORM),
    Page("/procedures", procedures.procedures),
    Page("/procedures/new", new_procedure, FORM),
    Page("/export/{id:path}", procedures.export),
    Page("/notes", notes.notes),
    Page("/notes/new", notes.new_note, FORM),
    Page("/decisions", notes.decisions),
    Page("/prompts", notes.prompts),
    Page("/review", review.review),
    Page("/threads/{id:path}", review.thread, FORM),
    Page("/dismiss/{id:path}", review.dismiss, ACTION),
    Page("/runs", runs.runs),
    Page("/runs/{id:path}", runs.run),
    Page("/retry/{id:path}", runs.retry, ACTION),
    Page("/erase-run/{id:path}", runs.erase, FORM),
    Page("/items/{id:path}", items.item, FORM),
    Page("/versions/{id:path}", items.versions),
    Page("/edit/{id:path}", editing.edit, FORM),
    Page("/status/{id:path}", editing.set_status, ACTION),
    Page("/erase/{id:path}", editing.erase, FORM),
    Page(SIGN_IN, signing_in.sign_in, FORM),
    Page("/sign-out", signing_in.sign_out, ACTION),
)
