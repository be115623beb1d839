// Pages are complete without the scripts. This one adds copying, the step editor, the theme switch and menus.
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
  return row;
}

function editSteps(button) {
  const [editor, row, move] = [button.closest(".steps"), button.closest(".step"), button.dataset.step];
  if (move === "add") return addStep(editor).querySelector("textarea").focus();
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

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target);
  const button = target.closest("button");
  if (button?.matches("[data-copy]")) copy(button);
  if (button?.matches("[data-step]")) {
    const { form } = button;
    editSteps(button);
    form.dispatchEvent(new Event("input"));
  }
  if (button?.matches("[data-theme-switch]")) switchTheme();
});

document.addEventListener("focusin", ({ target }) => closeMenus(target));

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  document.querySelector(".menu[open] summary")?.focus();
  closeMenus(null);
});
