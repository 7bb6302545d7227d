// Files to and from the server's routes.
import { all, create, onClick, propsOf, setProps } from "./dash.js";
import { ask, readStores } from "./stores.js";
import { currentSearch } from "./view.js";
import { answered } from "./waiting.js";

// Says it beside the buttons concerned, or in a toast if the open page has none.
export function say(subject, text, className = "") {
  const children = { namespace: "dash_html_components", type: "P", props: { children: text, className } };
  const place = { outcome: subject, page: "here" };
  if (propsOf(place)) setProps(place, { children });
  else setProps("toast", { children, is_open: true });
}

export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => null);
  if (response?.ok) return response;
  if (!response) throw new Error("The server cannot be reached.");
  const cause = response.status === 413 ? "It is too large for the server." : `The server answered ${response.status}.`;
  throw new Error((await response.json().catch(() => null))?.error ?? cause);
}

// `subject` is "export", for the view on screen, or the store that the file is made from.
async function download(link, subject) {
  await answered();
  if (subject === "export") link.search = currentSearch();
  const [stores, [refused]] = [readStores(), all("#page :is(.field-fault, .menu .typed-fault):not(:empty)")];
  if (subject === "export" && refused) throw new Error(`a field is refused. ${refused.textContent}`);
  const response = await post(link.href, JSON.stringify(subject === "curves" ? (stores.curves ?? {}) : stores));
  const name = decodeURIComponent(response.headers.get("File-Name"));
  create("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
  const warnings = JSON.parse(response.headers.get("Export-Warnings") ?? "[]");
  say(subject, [`Downloaded “${name}”.`, ...warnings].join(" "), warnings.length ? "caution" : "");
  if (link.dataset.then) ask(subject, { does: link.dataset.then });
}

onClick(":is(#page, #alerts) [data-download]", async (link, event) => {
  event.preventDefault();
  if (link.ariaBusy) return;
  const subject = link.dataset.download;
  link.ariaBusy = true;
  say(subject, "Preparing the file…");
  await download(link, subject).catch(({ message }) => say(subject, `Not exported: ${message}`, "caution"));
  link.ariaBusy = null;
  if (link.closest(".menu")?.querySelector(".caution")) link.closest(".menu").open = true;
});
