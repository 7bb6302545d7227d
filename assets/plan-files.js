// Loads, saves and clears the Plan page's stores. See dashboard/web/routes/plan_files.py.
(() => {
  const MOST_PROBLEMS = 10;
  const { VERSION, actions, read, rows, write } = window.endpoints.plan;

  function say(tools, text, problems = []) {
    const line = (textContent, className) => Object.assign(document.createElement("p"), { textContent, className });
    const listed = problems.slice(0, MOST_PROBLEMS).map((problem) => line(problem, "caution"));
    if (problems.length > MOST_PROBLEMS) listed.push(line(`And ${problems.length - MOST_PROBLEMS} more.`, "caution"));
    tools.querySelector(".file-status").replaceChildren(line(text, "hint"), ...listed);
  }

  async function post(path, body) {
    const response = await fetch(`${window.endpoints.prefix}/export/plan/${path}`, { method: "POST", body }).catch(() => {
      throw new Error("The server cannot be reached.");
    });
    if (response.ok) return response;
    const refusal = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
    throw new Error(refusal.error);
  }

  // Each adds to its store, and returns how many entries came. Prices in two currencies never mix.
  const merge = {
    prices(loaded) {
      const [mine, count] = [read("prices"), Object.keys(loaded.quotes).length];
      const currency = (mine.currency || "USD").trim().toUpperCase();
      const clash = currency !== loaded.currency && Object.values(mine.quotes ?? {}).some((quote) => quote?.price);
      const question = `These prices are in ${loaded.currency}, and yours in ${currency}. Replace all of yours?`;
      if (!count || (clash && !confirm(question))) return 0;
      const quotes = { ...(!clash && mine.quotes), ...loaded.quotes };
      write("prices", { ...loaded, utilization: loaded.utilization || mine.utilization, quotes, version: mine.version });
      return count;
    },
    applications(loaded) {
      const replaced = (row) => loaded.rows.some((other) => other.name === row?.name && other.model === row?.model);
      const kept = rows().filter((row) => !replaced(row));
      if (loaded.rows.length) write("applications", { ...read("applications"), rows: [...kept, ...loaded.rows] });
      return loaded.rows.length;
    },
  };

  document.addEventListener("change", async ({ target }) => {
    if (!target.matches?.("[data-load]") || !target.files.length) return;
    const [tools, store, file] = [target.closest(".file-tools"), target.dataset.load, target.files[0]];
    say(tools, `Reading “${file.name}”…`);
    try {
      const { content, problems } = await (await post(`${store}?name=${encodeURIComponent(file.name)}`, file)).json();
      const count = merge[store](content);
      const outcome = count ? `Loaded ${count} ${count === 1 ? store.slice(0, -1) : store}.` : "Nothing was loaded.";
      say(tools, outcome, problems.map(({ path, message }) => `${path}: ${message}`));
    } catch (error) {
      say(tools, "Nothing was loaded.", [`${file.name}: ${error.message}`]);
    }
    target.value = "";
  });

  Object.assign(actions, {
    load: (button) => button.closest(".file-tools").querySelector("[data-load]").click(),
    async save(button) {
      const tools = button.closest(".file-tools");
      const name = `${tools.dataset.store}.${button.dataset.format}`;
      try {
        window.endpoints.save(await (await post(name, JSON.stringify(read(tools.dataset.store)))).blob(), name);
        say(tools, `Saved “${name}”.`);
      } catch (error) {
        say(tools, "Not saved.", [error.message]);
      }
    },
    clear(button) {
      const tools = button.closest(".file-tools");
      if (!confirm(`Remove all your ${tools.dataset.store} from this browser?`)) return;
      write(tools.dataset.store, { version: VERSION });
      say(tools, "Cleared.");
    },
    adopt(button) {
      const { prices, then } = button.dataset;
      const linked = JSON.parse(prices);
      const mine = Object.keys(linked.quotes).some((id) => read("prices").quotes?.[id]?.price);
      if (mine && !confirm("Replace your own prices for these systems?")) return;
      if (merge.prices(linked)) window.endpoints.links.go(then);
    },
  });
})();
