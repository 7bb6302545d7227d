// Keeps the stores of dashboard/web/stores/ in the browser. dcc.Store would lose a change that does not fit, unsaid.
import { all, isSecondClick, onClick, propsOf, setProps } from "./dash.js";
import { reopen, reopenIfOpening } from "./view.js";
import { answered } from "./waiting.js";

// Curves last as long as the tab; the others until they are cleared.
const KEPT_IN = { curves: "sessionStorage", purchase: "localStorage", prices: "localStorage", applications: "localStorage" };
const keyOf = (name) => JSON.stringify({ stored: name });
const notice = (name, kind) => document.getElementById(`${kind}-${name}`);
const kept = {}; // each store's text, as it was last read or written

export const readStores = () => Object.fromEntries(Object.keys(KEPT_IN).map((name) => [name, propsOf({ stored: name }).data ?? null]));
export const loadStores = () => Object.keys(KEPT_IN).forEach(load);
// Asks the store's Python callback for a change.
export const ask = (name, request) => setProps({ asked: name }, { data: request });

function load(name) {
  let text = null;
  kept[name] = "null";
  try {
    text = window[KEPT_IN[name]].getItem(keyOf(name));
    if (text !== null || readStores()[name]) setProps({ stored: name }, { data: JSON.parse(text) });
    kept[name] = JSON.stringify(readStores()[name]);
  } catch {
    // With storage switched off there is no text, and the first change says that it cannot be kept.
    notice(name, "damaged").hidden = text === null;
    notice(name, "damaged").querySelector("a").href = URL.createObjectURL(new Blob([text]));
  }
}

export function saveStores() {
  for (const [name, data] of Object.entries(readStores())) {
    if (!(name in kept) || kept[name] === JSON.stringify(data)) continue;
    kept[name] = JSON.stringify(data);
    reopenIfOpening();
    notice(name, "unkept").hidden = true;
    try {
      window[KEPT_IN[name]].setItem(keyOf(name), kept[name]);
    } catch {
      notice(name, "unkept").hidden = false;
    }
  }
}

onClick("#page [data-request]", (button, event) => {
  event.preventDefault();
  if (isSecondClick(event)) return;
  const { store, request, thenSelect } = button.dataset;
  ask(store, { ...JSON.parse(request), ...(button.form && { content: Object.fromEntries(new FormData(button.form)) }) });
  if (thenSelect) answered().then(() => document.activeElement === button && all(thenSelect)[0]?.select());
  if (button.closest(".column-step")) answered().then(() => (all(".column-step")[0] ?? document.body).scrollIntoView());
});

// Several cells from a spreadsheet fill the table from the cell that has the focus.
addEventListener("paste", (event) => {
  const [cell, text] = [document.activeElement.closest("[data-cell]"), event.clipboardData.getData("text")];
  if (!cell || !/[\t\n]/.test(text.trimEnd())) return;
  event.preventDefault();
  ask("purchase", { does: "paste", subject: cell.dataset.cell, content: { text } });
});

// Another tab has changed a store. This one's fields would write the old values back.
addEventListener("storage", ({ key }) => {
  const changed = Object.keys(kept).filter((name) => keyOf(name) === key);
  changed.forEach(load);
  for (const name of changed) setProps({ undo: name }, { data: null });
  if (changed.length) reopen();
});
