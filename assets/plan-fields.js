// Binds the Plan page's price and application fields to the browser's stores. The server reads what is typed.
// See dashboard/web/pages/plan/fields.py.
(() => {
  const VERSION = 1;
  const CARRIED_OVER = ["years", "electricity"];
  const { live, readStore } = window.endpoints;
  const pathOf = (field) => JSON.parse(field.dataset.path);
  let caret = null;

  const read = (name) => readStore(name) ?? { version: VERSION };
  const rows = () => (Array.isArray(read("applications").rows) ? read("applications").rows : []);

  function write(name, data) {
    document.documentElement.dataset.state = "waiting";
    // A Store writes until what it reads back is equal, so it must not be given an `undefined`.
    window.dash_clientside.set_props({ stored: name }, { data: JSON.parse(JSON.stringify(data)) });
    show();
  }

  function withValue(node, [key, ...deeper], value) {
    const copy = Array.isArray(node) ? [...node] : { ...(typeof node === "object" && node) };
    copy[key] = deeper.length ? withValue(copy[key], deeper, value) : value;
    return copy;
  }

  function showRows() {
    const [frame] = live(".application-table");
    if (!frame) return;
    const [body, wanted] = [frame.querySelector("tbody"), rows()];
    while (body.rows.length > wanted.length) body.lastElementChild.remove();
    while (body.rows.length < wanted.length) {
      const [row, place] = [frame.querySelector("template").content.firstElementChild.cloneNode(true), body.rows.length];
      for (const field of row.querySelectorAll("[data-column]")) {
        field.dataset.key = field.dataset.path = JSON.stringify(["applications", "rows", place, field.dataset.column]);
        field.setAttribute("aria-label", `${field.dataset.title}, row ${place + 1}`);
      }
      row.querySelector("button").setAttribute("aria-label", `Remove row ${place + 1}`);
      body.append(row);
    }
    frame.hidden = !wanted.length;
    const own = [...frame.querySelector("template").content.querySelectorAll("td.allowance input")].map((one) => one.dataset.column);
    if (wanted.some((row) => own.some((column) => row?.[column]))) frame.classList.add("with-allowances");
  }

  function showValue(field, stores) {
    const [name, ...keys] = pathOf(field);
    const value = String(keys.reduce((node, key) => node?.[key], stores[name]) ?? "");
    if (field.tagName === "SELECT") {
      // A file may name a choice that the list lacks, and it must not be lost.
      if (value && ![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
      field.value = value || field.options[0].value;
      field.dataset.chosen = field.value;
    } else if (field.value !== value) {
      field.value = value;
      if (field === document.activeElement && caret !== null) field.setSelectionRange(caret, caret);
    }
  }

  function showFault(field, cause) {
    const id = `fault-${encodeURIComponent(field.dataset.path)}`;
    const shown = document.getElementById(id);
    if (shown?.textContent === cause) return;
    shown?.remove();
    field.setAttribute("aria-invalid", Boolean(cause));
    if (!cause) return field.removeAttribute("aria-describedby");
    const message = Object.assign(document.createElement("p"), { id, className: "typed-fault", textContent: cause });
    message.setAttribute("role", "alert");
    field.closest(".typed").append(message);
    field.setAttribute("aria-describedby", id);
  }

  function show() {
    const [faultList] = live('[data-region="typed-faults"]');
    if (!faultList) return;
    showRows();
    const stores = { prices: read("prices"), applications: read("applications") };
    const faults = new Map(live('[data-region="typed-faults"] [data-of]').map((fault) => [fault.dataset.of, fault.textContent]));
    for (const field of live("[data-path]")) {
      showValue(field, stores);
      showFault(field, faults.get(field.dataset.path));
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches?.("#page [data-path]")) return;
    caret = target.selectionStart ?? null;
    const [name, ...keys] = pathOf(target);
    let data = withValue(read(name), keys, target.value);
    if (target.tagName === "SELECT" && target.value === "purchase") {
      // A buyer's years and electricity price are much the same for every purchase.
      const [quote, earlier] = [data.quotes[keys[1]], Object.values(data.quotes).find((other) => other?.years)];
      for (const key of CARRIED_OVER) data = withValue(data, ["quotes", keys[1], key], quote[key] ?? earlier?.[key]);
    }
    write(name, data);
  });

  const actions = {
    add(button) {
      const row = { name: `Application ${rows().length + 1}`, ...JSON.parse(button.dataset.row) };
      write("applications", { ...read("applications"), rows: [...rows(), row] });
      live(".application-table tbody tr:last-child input")[0].select();
      live(".application-table tbody tr:last-child input")[0].focus();
    },
    remove(button) {
      const place = button.closest("tr").sectionRowIndex;
      write("applications", { ...read("applications"), rows: rows().filter((_, index) => index !== place) });
      if (!button.isConnected) (live('[data-plan="remove"]').pop() ?? live('[data-plan="add"]')[0])?.focus();
    },
    allowances: () => live(".application-table")[0].classList.toggle("with-allowances"),
  };

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("#page [data-plan]");
    if (button) actions[button.dataset.plan](button);
    if (target.closest(".open-application")) scrollTo(0, 0);
  });

  // Regions below the fold are written without an event.
  const written = (change) => change.target.dataset?.region !== undefined;
  new MutationObserver((changes) => changes.some(written) && show()).observe(document.body, {
    childList: true,
    subtree: true,
  });

  window.endpoints.plan = { VERSION, actions, read, rows, write };
  const showStores = () => void show();
  window.dash_clientside.plan = { ...window.dash_clientside.plan, showStores };
})();
