// Reports edits of the controls that are bound to the query, and sets them to the server's view.
// See dashboard/web/controls.py.
(() => {
  const { live, refill } = window.endpoints;
  const BOUND = `[id^='{"kind"']`;
  let edits = {}; // those that no shown view has taken in
  let textIsStale = false;
  let optionsAreStale = false;

  const ids = () => live(BOUND).map(({ id }) => JSON.parse(id));

  // Typing changes no option, and the server's spelling must not replace what is being typed.
  function question() {
    const named = (wanted) => ids().filter(wanted).map(({ param }) => param);
    return {
      edits,
      values: named(({ kind, param }) => kind !== "text" || (textIsStale && !(param in edits))),
      options: named(({ kind }) => kind === "choice" && optionsAreStale),
    };
  }

  function showFaults(faults) {
    for (const element of live("[data-fault]")) {
      const fault = faults[element.dataset.fault] ?? "";
      if (element.textContent === fault) continue;
      element.textContent = fault;
      element.parentElement.querySelector("input").setAttribute("aria-invalid", Boolean(fault));
    }
  }

  function settle({ faults, values = {}, options = {} }) {
    for (const id of ids()) {
      const shown = window.dash_component_api.getLayout(id).props;
      const differs = ([prop, wanted]) => wanted !== undefined && JSON.stringify(wanted) !== JSON.stringify(shown[prop]);
      const changes = Object.entries({ value: values[id.param], options: options[id.param] }).filter(differs);
      if (changes.length) window.dash_clientside.set_props(id, Object.fromEntries(changes));
    }
    // Refused text is still in its field, so it is sent again and keeps its message.
    edits = Object.fromEntries(Object.entries(edits).filter(([param]) => param in faults && !(param in values)));
    textIsStale = optionsAreStale = false;
  }

  function expectNewOptions() {
    optionsAreStale = true;
  }

  function forgetEdits() {
    edits = {};
    textIsStale = optionsAreStale = true;
  }

  function valueOf(control) {
    if (control.matches("input, select")) return control.type === "checkbox" ? control.checked : control.value;
    return [...control.querySelectorAll("input:checked")].map((box) => box.value);
  }

  // Heard on the way down, so that the server works while React and Dash handle the same event.
  const sources = { input: "input:not([type=checkbox])", click: "input[type=checkbox]", change: "select" };
  for (const [type, source] of Object.entries(sources)) {
    const report = ({ target }) => {
      const control = target.matches(`#page ${source}`) && target.closest(BOUND);
      if (!control) return;
      const { kind, param } = JSON.parse(control.id);
      edits[param] = valueOf(control);
      if (kind !== "text") expectNewOptions();
      refill();
    };
    document.addEventListener(type, report, { capture: true });
  }

  window.endpoints.controls = { question, showFaults, settle, expectNewOptions, forgetEdits };
})();
