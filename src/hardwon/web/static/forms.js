// What is typed into a form is kept in this tab, together with the version that it began from, until it is stored.
"use strict";

const OF_THIS_PAGE = ["csrf", "page", "earlier"];
const keyOf = (form) => `draft ${form.getAttribute("id")} ${form.getAttribute("action")}`;
const fieldsOf = (form) => [...new FormData(form)].filter(([name]) => !OF_THIS_PAGE.includes(name));
const typedIn = (fields) => JSON.stringify(fields.filter(([name]) => !["submit", "shown", "base"].includes(name)));

function keepDraft(form) {
  try {
    sessionStorage.setItem(keyOf(form), JSON.stringify(fieldsOf(form)));
  } catch {
    sessionStorage.removeItem(keyOf(form)); // It is over the browser's quota, and an older draft would mislead.
  }
}

function restoreDraft(form, fields) {
  const editor = form.querySelector(".steps");
  editor?.querySelector("ol").replaceChildren();
  for (const [name] of fields) if (name === "step_action") addStep(editor);
  for (const name of new Set(fields.map(([name]) => name))) {
    const values = fields.filter(([other]) => other === name);
    form.querySelectorAll(`[name="${name}"]`).forEach((control, at) => (control.value = values[at]?.[1] ?? ""));
  }
  for (const more of form.querySelectorAll("details")) more.open = true;
  const discard = Object.assign(document.createElement("a"), { href: location.href, textContent: "Discard it" });
  discard.dataset.discard = "";
  discard.addEventListener("click", (event) => (event.preventDefault(), setTimeout(() => location.reload())));
  const notice = Object.assign(document.createElement("p"), { className: "notice warn whole", role: "status" });
  notice.append("This is your draft, which has not been saved. ", discard);
  form.prepend(notice);
}

if (document.querySelector("[data-receipt]")) sessionStorage.removeItem(sessionStorage.getItem("sent"));

for (const form of document.querySelectorAll("form[data-draft]")) {
  const draft = JSON.parse(sessionStorage.getItem(keyOf(form)));
  if (form.dataset.draft === "sent") {
    // The page answers a POST. Back and reloading must find the form, and not send anything again.
    keepDraft(form);
    history.replaceState(null, "", form.getAttribute("action"));
  } else if (draft && typedIn(draft) !== typedIn(fieldsOf(form))) restoreDraft(form, draft);
  form.addEventListener("input", () => keepDraft(form));
}

document.addEventListener("submit", ({ target }) => {
  sessionStorage.setItem("sent", keyOf(target));
  if (target.matches('[action="/sign-out"]')) sessionStorage.clear();
});

document.addEventListener("click", (event) => {
  const form = event.target.closest("form");
  if (event.target.closest("[data-discard]")) sessionStorage.removeItem(keyOf(form));
  // The second click of a pair may land on the next page, where the same button is for another row.
  if (event.detail > 1 && form && event.target.closest("button")?.type === "submit") event.preventDefault();
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// A notice is for once, and no part of the view's address.
const address = new URL(location);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

document.querySelector("[aria-invalid]")?.focus();
