// Work through a list by keyboard. A key presses a button of the row in focus, so it can do nothing that a click cannot.
"use strict";

const rows = [...document.querySelectorAll("[data-row]")];
const currentRow = () => document.activeElement.closest("[data-row]");

function goTo(row) {
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

function moveAlongRows(by) {
  const at = rows.indexOf(currentRow());
  if (at === -1 || rows[at + by]) return goTo(rows[at === -1 ? 0 : at + by]);
  document.querySelector(`.pager [rel="${by > 0 ? "next" : "prev"}"]`)?.click();
}

function press(key) {
  const button = `[aria-keyshortcuts="${CSS.escape(key)}"]`;
  const pressed = currentRow()?.querySelector(button) ?? document.querySelector(`[data-receipt] ${button}`);
  if (pressed?.href) sessionStorage.setItem("opened", pressed.href);
  pressed?.click();
}

// A form that a key has opened is ready for typing.
if (sessionStorage.getItem("opened") === location.href) {
  sessionStorage.removeItem("opened");
  [...document.querySelectorAll("[data-draft] textarea")].find((one) => one.offsetParent)?.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isHeld = event.ctrlKey || event.metaKey;
  if (key === "Enter" && isHeld) target.form?.querySelector(".primary")?.click();
  if (isHeld || event.altKey || target.matches("input, textarea, select")) return;
  if (key === "j" || key === "k") moveAlongRows(key === "j" ? 1 : -1);
  else if (key === "Enter" && target.matches("li[data-row]")) target.querySelector("a.title")?.click();
  else if (key === "/") {
    event.preventDefault();
    (document.querySelector("[data-search]") ?? document.querySelector(".find [type=search]"))?.focus();
  } else if (!event.repeat) press(key); // A key that is held down would decide on rows unseen.
});

// After a decision the page is loaded again, and the work goes on where it was.
document.addEventListener("submit", ({ target }) => sessionStorage.setItem("row", rows.indexOf(target.closest("[data-row]"))));

const receipt = document.querySelector("[data-receipt]");
const place = receipt ? Math.min(Number(sessionStorage.getItem("row")), rows.length - 1) : -1;
const named = receipt?.dataset.receipt && rows.find((row) => row.dataset.row === receipt.dataset.receipt);
goTo(named || rows[place] || document.querySelector(".queue > [data-row]"));
