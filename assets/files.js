// Files to and from the server's routes.
import { all, create, onClick, prefix, propsOf, setProps } from "./dash.js";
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

export const chooseFiles = (options, use) =>
  create("input", { type: "file", onchange: ({ target }) => use([...target.files]), ...options }).click();

export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => null);
  if (response?.ok) return response;
  if (!response) throw new Error("The server cannot be reached.");
  const cause = response.status === 413 ? "It is too large for the server." : `The server answered ${response.status}.`;
  throw new Error((await response.json().catch(() => null))?.error ?? cause);
}

// `subject` is "export", which takes all the stores along, or the name of the one store to save.
async function download(link, subject) {
  if (subject === "export") link.search = await answered().then(() => currentSearch());
  const [stores, [refused]] = [readStores(), all("#page :is(.field-fault, .typed-fault):not(:empty)")];
  if (subject === "export" && refused) throw new Error(`a field is refused. ${refused.textContent}`);
  const response = await post(link.href, JSON.stringify(subject === "export" ? stores : (stores[subject] ?? {})));
  const name = decodeURIComponent(response.headers.get("File-Name"));
  create("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
  const warnings = JSON.parse(response.headers.get("Export-Warnings") ?? "[]");
  say(subject, [`Downloaded “${name}”.`, ...warnings].join(" "), warnings.length ? "caution" : "");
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

onClick("#page [data-load]", ({ dataset: { load: store } }) => {
  chooseFiles({ accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods" }, ([file]) => {
    say(store, `Reading “${file.name}”…`);
    post(`${prefix}/export/plan/${store}?name=${encodeURIComponent(file.name)}`, file)
      .then((response) => response.json())
      .catch(({ message }) => ({ failure: `Nothing was loaded. ${file.name}: ${message}` }))
      .then((read) => ask(store, { does: "load", ...read }));
  });
});
