// Files to and from the server's routes: downloads, and what is chosen, dropped or pasted for a store's `file_drop`.
import { all, create, onClick, propsOf, root, setProps } from "./dash.js";
import { ask, readStores } from "./stores.js";
import { currentSearch } from "./view.js";
import { answered } from "./waiting.js";

const NOT_NEEDED = /(^|\/)(\.[^/]*\/|events\.jsonl$|sample_idx_map\.json$)/;
const dropZone = (at) => at?.closest?.("[data-most-bytes]") ?? document.querySelector("#page [data-most-bytes]");
const destination = (at) => ({ store: "curves", does: "add", route: "/api/upload", ...dropZone(at).dataset });
const refuse = ({ store, does }, failure) => ask(store, { does, failure });
const lastUploads = {}; // by store, to be read again in another encoding
// The server prefers an encoding in which a file repeats these.
const heldNames = () => [...new Set(JSON.stringify(readStores()).split('"'))].filter((text) => /[^ -~]/.test(text)).join("|").slice(0, 1e5);
let isSending = false;

// Says it beside the buttons concerned, or in a toast if the open page has none.
function say(subject, text, className = "") {
  const children = { namespace: "dash_html_components", type: "P", props: { children: text, className } };
  const place = { outcome: subject, page: "here" };
  setProps(...(propsOf(place) ? [place, { children }] : ["toast", { children, is_open: true }]));
}

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => Promise.reject(new Error("The server cannot be reached.")));
  if (response.ok) return response;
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

// `named` holds pairs of a path and a file. Their content arrives whichever page is open by then.
async function upload(named, to, subject, encodingForm) {
  const needed = named.filter(([path]) => !NOT_NEEDED.test(path));
  const bytes = needed.reduce((sum, [, file]) => sum + file.size, 0);
  if (isSending) return say(to.store, "Still reading the last files. Add these when it is done.", "refused");
  if (!needed.length) return refuse(to, "There is no result file in that.");
  if (needed.length > to.mostFiles || bytes > to.mostBytes) return refuse(to, to.tooLarge);
  const form = new FormData(encodingForm);
  form.append("/names", heldNames());
  for (const [path, file] of needed) form.append("files", file, path);
  [isSending, lastUploads[to.store]] = [true, [named, to, subject]];
  say(to.store, "Reading your files…", "busy");
  const { problems, failure, encodings, ...content } = await post(root.dataset.prefix + to.route, form)
    .then((response) => response.json())
    .catch(({ message }) => ({ failure: `Your files were not added. ${message}` }));
  ask(to.store, { does: to.does, subject, content, problems, failure, encodings });
  if (content.curves?.length) dropZone()?.classList.remove("pasting");
  isSending = false;
}

async function filesBelow(entry) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((done, fail) => entry.file(done, fail))]];
  if (entry.name.startsWith(".")) return [];
  const [reader, found] = [entry.createReader(), []];
  const nextBatch = () => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) found.push(...batch.map(filesBelow));
  return (await Promise.all(found)).flat();
}

const withPath = (file) => [file.webkitRelativePath || file.name, file];
const droppedFiles = (item) => (item.webkitGetAsEntry() ? filesBelow(item.webkitGetAsEntry()) : [withPath(item.getAsFile())]);

onClick("#page [data-intake]", ({ dataset: { intake, replaces }, parentElement }) => {
  const [cells, to] = [dropZone().querySelector("textarea"), destination(parentElement)];
  if (intake === "paste") return dropZone().classList.toggle("pasting") && cells.focus();
  if (intake === "cells") return upload([["Pasted text", new Blob([cells.value])]], to);
  const onchange = ({ target }) => upload([...target.files].map(withPath), to, replaces);
  create("input", { type: "file", multiple: true, webkitdirectory: intake === "folder", onchange }).click();
});
onClick("[data-read-again]", ({ dataset, form }) => upload(...lastUploads[dataset.readAgain], form));

// A drop outside every zone goes to the first: a near miss would make the browser leave for the file.
function drag(event) {
  if (!dropZone() || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  dropZone(event.target).classList.toggle("over", event.type === "dragover");
  if (event.type !== "drop") return;
  const to = destination(event.target);
  Promise.all([...event.dataTransfer.items].filter((item) => item.kind === "file").map(droppedFiles)).then(
    (lists) => upload(lists.flat(), to),
    () => refuse(to, "The browser could not open those files. Zip them, and drop the zip."),
  );
}

for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, drag);
addEventListener("beforeunload", (event) => isSending && event.preventDefault());
