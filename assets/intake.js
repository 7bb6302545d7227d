// The Your curve page: sends chosen, dropped or pasted files to the server, and asks for their curves to be kept.
import { onClick, prefix } from "./dash.js";
import { chooseFiles, post, say } from "./files.js";
import { ask } from "./stores.js";

const NOT_NEEDED = /(^|\/)(\.[^/]*\/|events\.jsonl$|sample_idx_map\.json$)/;
const dropZone = () => document.querySelector("#page .drop-zone");
const refuse = (failure) => ask("curves", { does: "add", failure });
let isSending = false;

// `named` holds pairs of a path and a file. Their curves arrive whichever page is open by then.
async function upload(named, { mostBytes, mostFiles, tooLarge }, replaced) {
  const needed = named.filter(([path]) => !NOT_NEEDED.test(path));
  const bytes = needed.reduce((sum, [, file]) => sum + file.size, 0);
  if (isSending) return say("curves", "Still reading the last files. Add these when it is done.", "refused");
  if (!needed.length) return refuse("There is no result file in that.");
  if (needed.length > mostFiles || bytes > mostBytes) return refuse(tooLarge);
  const form = new FormData();
  for (const [path, file] of needed) form.append("files", file, path);
  isSending = true;
  say("curves", "Reading your files…", "busy");
  try {
    const { curves, problems } = await (await post(`${prefix}/api/upload`, form)).json();
    ask("curves", { does: "add", subject: replaced, content: { curves }, problems });
    if (curves.length) dropZone()?.classList.remove("pasting");
  } catch ({ message }) {
    refuse(`Your files were not added. ${message}`);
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
  const [cells, limits] = [dropZone().querySelector("textarea"), dropZone().dataset];
  if (intake === "paste") return dropZone().classList.toggle("pasting") && cells.focus();
  if (intake === "cells" && !cells.value.trim()) return refuse("Paste the cells first, with their header row.");
  if (intake === "cells") return upload([["Pasted cells.tsv", new Blob([cells.value])]], limits);
  const send = (files) => upload(files.map((file) => [file.webkitRelativePath || file.name, file]), limits, replaces);
  chooseFiles({ multiple: true, webkitdirectory: intake === "folder" }, send);
});

// Anywhere on the page takes a drop: a near miss would make the browser leave for the file.
function drag(event) {
  const zone = dropZone();
  if (!zone || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  zone.classList.toggle("over", event.type === "dragover");
  if (event.type !== "drop") return;
  Promise.all([...event.dataTransfer.items].filter((item) => item.kind === "file").map(droppedFiles)).then(
    (lists) => upload(lists.flat(), zone.dataset),
    () => refuse("The browser could not open those files. Zip them, and drop the zip."),
  );
}

for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, drag);
addEventListener("beforeunload", (event) => isSending && event.preventDefault());
