// Knows which answers the page waits for. The style sheet dims what is late, so no old answer stands unmarked.
import { onClick, propsOf, root, setProps } from "./dash.js";

const LATE_MS = 300;
const UNANSWERED_MS = 5000;
const BETWEEN_CALLBACKS_MS = 40; // one callback's answer often starts another
const pending = new Map(); // the latest request of each callback, by its outputs
const waiters = [];
let timer;

function enter(state, next, milliseconds) {
  root.dataset.state = state;
  clearTimeout(timer);
  if (next) timer = setTimeout(next, milliseconds);
}

const late = () => enter("late", () => enter("unanswered"), UNANSWERED_MS);
const writesStore = (outputs) => outputs.includes('"stored"');
export const isSaving = () => [...pending.keys()].some(writesStore);

function settle() {
  enter("settled");
  for (const done of waiters.splice(0)) done();
}

// Resolves once everything that was typed or clicked has been answered.
export function answered() {
  if (!pending.size) enter("waiting", settle, BETWEEN_CALLBACKS_MS);
  return new Promise((done) => waiters.push(done));
}

export function sent(request) {
  if (!pending.size) enter("waiting", late, LATE_MS);
  pending.set(request.output, request);
  root.dataset.awaited = [...pending.keys()].every((outputs) => outputs.includes("sent-below")) ? "below" : "all";
}

// Dash drops an overtaken answer by itself only if its callback has no pattern among its outputs.
export function received(request, outputs) {
  if (pending.get(request.output) !== request) for (const id of Object.keys(outputs)) delete outputs[id];
}

export function ended({ output }, { error, payload }) {
  if (error && pending.has(output)) enter("unanswered");
  if (!error && pending.get(output) === payload && pending.delete(output)) answered();
}

// Dash abandons the requests of a page that has gone.
export function forgetRequests() {
  for (const outputs of pending.keys()) if (!writesStore(outputs)) pending.delete(outputs);
  answered();
}

// Setting an input, even to the value that it has, runs its callback again.
onClick("#unanswered button", () => {
  late();
  const lastInputs = [...pending.values()].map(({ inputs }) => inputs.flat().at(-1));
  for (const { id, property } of lastInputs) setProps(id, { [property]: propsOf(id)?.[property] });
});
