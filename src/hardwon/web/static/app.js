// Pages are complete without this. It adds copying, the step editor, the theme switch and keys.
"use strict";

const announce = (text) => (document.getElementById("announcer").textContent = text);

async function copy(button) {
  const blocks = [...button.parentElement.querySelectorAll("code")];
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(blocks.map((block) => block.textContent).join("\n"));
    button.textContent = "Copied";
  } catch {
    // Browsers give the clipboard to HTTPS and localhost alone.
    getSelection().setBaseAndExtent(blocks[0], 0, blocks.at(-1), blocks.at(-1).childNodes.length);
    button.textContent = "Selected";
  }
  announce(button.textContent);
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

let stepsAdded = 0;

function addStep(editor) {
  const row = editor.querySelector("template").content.firstElementChild.cloneNode(true);
  stepsAdded += 1;
  for (const label of row.querySelectorAll("label")) {
    label.htmlFor = label.nextElementSibling.id += stepsAdded;
  }
  editor.querySelector("ol").append(row);
  row.querySelector("textarea").focus();
}

function editSteps(button) {
  const [editor, row, move] = [button.closest(".steps"), button.closest(".step"), button.dataset.step];
  if (move === "add") return addStep(editor);
  if (move === "remove") {
    (row.nextElementSibling?.querySelector("textarea") ?? editor.querySelector('[data-step="add"]')).focus();
    row.remove();
    return announce("Step removed");
  }
  // The neighbour is what moves, so that the button keeps the focus.
  if (move === "up" && row.previousElementSibling) row.after(row.previousElementSibling);
  if (move === "down" && row.nextElementSibling) row.before(row.nextElementSibling);
  announce(`Now step ${[...row.parentElement.children].indexOf(row) + 1}`);
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  // Back at the system's choice, the pages follow the system again.
  const seconds = root.dataset.theme === system ? 0 : 365 * 86400;
  document.cookie = `hardwon_theme=${root.dataset.theme}; path=/; max-age=${seconds}; samesite=lax`;
}

function moveAlongRows(by) {
  const rows = [...document.querySelectorAll("[data-row]")];
  rows[Math.max(0, rows.indexOf(document.activeElement) + by)]?.focus();
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target);
  const button = target.closest("button");
  if (button?.matches("[data-copy]")) copy(button);
  if (button?.matches("[data-step]")) editSteps(button);
  if (button?.matches("[data-theme-switch]")) switchTheme();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isHeld = event.ctrlKey || event.metaKey;
  if (key === "Escape") closeMenus(null);
  if (key === "Enter" && isHeld && target.form?.querySelector(".primary")) target.form.requestSubmit();
  if (isHeld || event.altKey || target.matches("input, textarea, select")) return;
  if (key === "j" || key === "k") moveAlongRows(key === "j" ? 1 : -1);
  if (key === "/") {
    event.preventDefault();
    const field = document.querySelector("[data-search]");
    field ? field.focus() : document.querySelector('nav a[href^="/search"]')?.click();
  }
});

// A notice is for once, and no part of the view's address.
const address = new URL(location);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

document.querySelector("[aria-invalid]")?.focus();
