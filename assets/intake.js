// Sends chosen, dropped or pasted files to the server, and asks a store to keep what it read: see `file_drop`.
import { create, onClick, prefix } from "./dash.js";
import { post, say } from "./files.js";
import { ask } from "./stores.js";

const NOT_NEEDED = /(^|\/)(\.[^/]*\/|events\.jsonl$|sample_idx_map\.json$)/;
const FOR_CURVES = { store: "curves", does: "add", route: "/api/upload" };
const dropZone = () => document.querySelector("#page [data-most-bytes]");
const target = () => ({ ...FOR_CURVES, ...dropZone().dataset });
const refuse = ({ store, does }, failure) => ask(store, { does, failure });
let isSending = false;

// `named` holds pairs of a path and a file. Their content arrives whichever page is open by then.
async function upload(named, to, subject) {
  const needed = named.filter(([path]) => !NOT_NEEDED.test(path));
  const bytes = needed.reduce((sum, [, file]) => sum + file.size, 0);
  if (isSending) return say(to.store, "Still reading the last files. Add these when it is done.", "refused");
  if (!needed.length) return refuse(to, "There is no result file in that.");
  if (needed.length > to.mostFiles || bytes > to.mostBytes) return refuse(to, to.tooLarge);
  const form = new FormData();
  for (const [path, file] of needed) form.append("files", file, path);
  isSending = true;
  say(to.store, "Reading your files…", "busy");
  try {
    const { problems, ...content } = await (await post(prefix + to.route, form)).json();
    ask(to.store, { does: to.does, subject, content, problems });
    if (content.curves?.length) dropZone()?.classList.remove("pasting");
  } catch ({ message }) {
    refuse(to, `Your files were not added. ${message}`);
  }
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

const droppedFiles = (item) =>
  item.webkitGetAsEntry() ? filesBelow(item.webkitGetAsEntry()) : [[item.getAsFile().name, item.getAsFile()]];

onClick("#page [data-intake]", ({ dataset: { intake, replaces } }) => {
  const [cells, to] = [dropZone().querySelector("textarea"), target()];
  if (intake === "paste") return dropZone().classList.toggle("pasting") && cells.focus();
  if (intake === "cells" && !cells.value.trim()) return refuse(to, "Paste the cells first, with their header row.");
  if (intake === "cells") return upload([["Pasted cells.tsv", new Blob([cells.value])]], to);
  const chooser = create("input", { type: "file", multiple: true, webkitdirectory: intake === "folder" });
  chooser.onchange = () => upload([...chooser.files].map((file) => [file.webkitRelativePath || file.name, file]), to, replaces);
  chooser.click();
});

// Anywhere on the page takes a drop: a near miss would make the browser leave for the file.
function drag(event) {
  const zone = dropZone();
  if (!zone || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  zone.classList.toggle("over", event.type === "dragover");
  if (event.type !== "drop") return;
  const to = target();
  Promise.all([...event.dataTransfer.items].filter((item) => item.kind === "file").map(droppedFiles)).then(
    (lists) => upload(lists.flat(), to),
    () => refuse(to, "The browser could not open those files. Zip them, and drop the zip."),
  );
}

for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, drag);
addEventListener("beforeunload", (event) => isSending && event.preventDefault());
