// The small behaviours around a page: theme, menus, the keyboard's focus, copying and printing.
import { all, create, onClick, root } from "./dash.js";
import { currentSearch } from "./view.js";
import { answered } from "./waiting.js";

const SAY_COPIED_MS = 1500;
const PAPER_WIDTH_PX = 680;
let focused = null;

onClick("[data-theme-toggle]", () => {
  root.dataset.bsTheme = root.dataset.bsTheme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.bsTheme);
});

function closeOtherMenus({ target }) {
  for (const menu of all(".menu[open]")) menu.open = menu.contains(target) || !target.isConnected;
}

addEventListener("click", closeOtherMenus);
addEventListener("focusin", (event) => {
  focused = event.target;
  if (focused.id !== "content") closeOtherMenus(event);
});
addEventListener("keydown", ({ key }) => {
  const [menu] = key === "Escape" ? all(".menu[open]") : [];
  menu?.removeAttribute("open");
  menu?.querySelector("summary").focus();
});

// An answer may replace the link that has the focus. That passes to the link with the same `data-key`.
new MutationObserver(() => {
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;
  const twin = all("#page [data-key]").find((one) => one.dataset.key === focused.dataset.key);
  (twin ?? document.getElementById("content"))?.focus({ preventScroll: true });
}).observe(document.body, { childList: true, subtree: true });

// `text` may be a promise: Safari allows the write only during the click.
async function write(button, text, markup) {
  const forms = { "text/plain": text, ...(markup && { "text/html": markup }) };
  if (navigator.clipboard) return navigator.clipboard.write([new ClipboardItem(forms)]);
  // Plain HTTP has no Clipboard API, and the older command copies a selection.
  const field = document.body.appendChild(create("textarea", { value: await text, className: "off-screen" }));
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  if (!copied) throw new Error("not copied");
}

// Prices travel only in the link that says so, and a budget in none.
const plainLink = () => new URL(currentSearch().replace(/&(shared_prices|budget)=[^&]*/g, ""), location).href;

onClick("[data-copy-text], [data-copy-link]", async (button) => {
  const { copyText = answered().then(plainLink), copyHtml } = button.dataset;
  button.dataset.said = await write(button, copyText, copyHtml).then(() => "Copied", () => "Could not copy");
  setTimeout(() => delete button.dataset.said, SAY_COPIED_MS);
});

// Printing lays the page out again with no redraw, so each chart keeps its size and is scaled to the paper.
addEventListener("beforeprint", () => {
  for (const { style, clientWidth: width, clientHeight: height } of all(".chart")) {
    style.cssText = `--width: ${width}px; --height: ${height}px; --fit: ${Math.min(1, PAPER_WIDTH_PX / width)}`;
  }
});
