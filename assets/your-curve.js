// The Your curve page: sends files to the server, and asks dashboard/web/pages/your_curve/changes.py to keep the result.
(() => {
  const NOT_NEEDED = /(^|\/)(\.[^/]*\/|events\.jsonl$|sample_idx_map\.json$)/;
  const first = (selector) => window.endpoints.live(selector)[0];
  let sending = null;

  function ask(change) {
    if (!first(".your-curve")) return;
    document.documentElement.dataset.state = "waiting";
    window.dash_clientside.set_props("curve-change", { data: { ...change, ...window.endpoints.locate() } });
  }

  function say(text, className = "") {
    const line = Object.assign(document.createElement("p"), { textContent: text, className });
    first("[data-curve-outcome]")?.replaceChildren(line);
  }

  function refuse(text) {
    say(text, "refused");
    document.documentElement.dataset.state = "settled";
  }

  function tell(outcome) {
    first("[data-curve-outcome]").innerHTML = outcome.html;
    if (outcome.refused) return void (document.documentElement.dataset.state = "settled");
    first(".drop-zone").classList.remove("pasting");
    window.endpoints.links.go(outcome.href);
  }

  // `named` holds pairs of a path and a file.
  function upload(named, replaced = null) {
    const needed = named.filter(([path]) => !NOT_NEEDED.test(path));
    const { mostBytes, mostFiles, tooLarge } = first(".drop-zone").dataset;
    if (sending) return say("Still reading the last files. Add these when it is done.", "refused");
    if (!needed.length) return refuse("There is no result file in that.");
    if (needed.length > mostFiles || needed.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes) return refuse(tooLarge);
    const form = new FormData();
    for (const [path, file] of needed) form.append("files", file, path);
    const request = (sending = new XMLHttpRequest());
    const bar = Object.assign(document.createElement("progress"), { ariaLabel: "Upload" });
    say("Reading your files…");
    first("[data-curve-outcome]").append(bar);
    request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
    request.upload.onload = () => bar.removeAttribute("value");
    request.onloadend = () => {
      sending = null;
      const { status, response } = request;
      if (status === 200 && response) return ask({ action: "add", curve: replaced, ...response });
      const cause = status === 413 ? "This server does not take files that large." : "The upload failed. Try again.";
      refuse(response?.error ?? cause);
    };
    request.open("POST", `${window.endpoints.prefix}/api/upload`);
    request.responseType = "json";
    request.send(form);
  }

  function choose(options, replaced) {
    const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true }, options);
    picker.onchange = () => upload([...picker.files].map((file) => [file.webkitRelativePath || file.name, file]), replaced);
    picker.click();
  }

  async function filesBelow(entry) {
    if (entry.isFile) return [[entry.fullPath, await new Promise((done, fail) => entry.file(done, fail))]];
    if (entry.name.startsWith(".")) return [];
    const reader = entry.createReader();
    const nextBatch = () => new Promise((done, fail) => reader.readEntries(done, fail));
    const found = [];
    for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
      found.push(...(await Promise.all(batch.map(filesBelow))));
    }
    return found.flat();
  }

  function addCells() {
    const text = first(".paste textarea").value;
    if (!text.trim()) return refuse("Paste the cells first, with their header row.");
    upload([["Pasted cells.tsv", new Blob([text])]]);
  }

  function openPaste() {
    if (first(".drop-zone").classList.toggle("pasting")) first(".paste textarea").focus();
  }

  const BUTTONS = {
    files: () => choose({}),
    folder: () => choose({ webkitdirectory: true }),
    replace: (curve) => choose({}, curve),
    paste: openPaste,
    cells: addCells,
  };

  document.addEventListener("click", ({ target }) => {
    const { curveAction: action, curveId: curve } = target.closest("#page [data-curve-action]")?.dataset ?? {};
    if (action) action in BUTTONS ? BUTTONS[action](curve) : ask({ action, curve });
  });

  document.addEventListener("submit", (event) => {
    if (!event.target.matches(".curve-details form")) return;
    event.preventDefault();
    ask({ action: "correct", curve: event.target.dataset.curveId, details: Object.fromEntries(new FormData(event.target)) });
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches("#page .your-curve select[data-go]")) window.endpoints.links.go(target.value);
  });

  // Anywhere on the page takes a drop: a near miss would make the browser leave for the file.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      const zone = first(".drop-zone");
      if (!zone || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type !== "drop") return;
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      const found = items.map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry ? filesBelow(entry) : [[item.getAsFile().name, item.getAsFile()]];
      });
      Promise.all(found).then(
        (lists) => upload(lists.flat()),
        () => refuse("The browser could not open those files. Zip them, and drop the zip."),
      );
    });
  }

  window.dash_clientside = { ...window.dash_clientside, yourCurve: { tell } };
})();
