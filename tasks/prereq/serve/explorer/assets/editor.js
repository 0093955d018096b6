// A teacher's corrections. The server says what each would do, saves it, and the graph is then fetched again.

const TOAST_SECONDS = 12;
const FIRST_NAMED = 12;

let toastTimer;
let isSaving = false;

function toast(text, { isError = false, undoes = null, lasts = isError } = {}) {
  const dismiss = () => fill(byId("toast"));
  fill(byId("toast"), html("div", { class: isError ? "error" : "" },
    html("span", {}, text),
    undoes && button("Undo", once(() => undo(undoes))),
    button("✕", dismiss, { "aria-label": "Dismiss" })));
  clearTimeout(toastTimer);
  if (!lasts) toastTimer = setTimeout(dismiss, 1000 * TOAST_SECONDS);
}

const complain = (error) => toast(error.message, { isError: true });

// A change that is asked for while another is on its way was aimed at a page that is about to be out of date.
async function alone(change) {
  if (isSaving) return;
  isSaving = true;
  document.body.ariaBusy = true;
  await change().catch(complain);
  document.body.ariaBusy = isSaving = false;
}

// The second click of a double click would land on whatever has taken the button's place.
const once = (act) => (event) => event.detail < 2 && act();

const editButton = (text, item, act) =>
  button(text, once(act), { "data-key": `${text}:${item.id}`, "aria-label": `${text} ${item.label}` });

const post = (route, body) => request(`${collectionUrl(view.graph.collection)}/${route}`, { method: "POST", body });
const pathTarget = () => (view.reviewedPath ?? view.item)?.id;
const asEdit = (corrections) => ({ corrections, reviewer: session.name, target: pathTarget() });
const preview = (corrections) => post("preview", asEdit(corrections));
const hasEffects = (effects) => ["gone", "come", "cuts", "notes"].some((part) => effects[part].length);

function some(names) {
  const more = names.length - FIRST_NAMED;
  return names.slice(0, FIRST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function drawEffects({ gone, come, cuts, notes }) {
  const line = (kind, lead, text) => html("p", { class: kind }, html("strong", {}, `${lead}: `), text);
  return [
    gone.length > 0 && line("gone", `${counted(gone.length, "step")} off the path`, some(gone)),
    come.length > 0 && line("come", `${counted(come.length, "step")} onto the path`, some(come)),
    cuts.length > 0 && line("cuts", `Cuts ${counted(cuts.length, "link")}`,
      cuts.map(({ prerequisite, dependent }) => `${prerequisite} → ${dependent}`).join(", ")),
    notes.map((note) => html("p", { class: "dispute" }, note)),
  ];
}

// Keeps a part of the page filled with the preview of corrections that are still being chosen.
function livePreview() {
  const part = html("div", { class: "effects", "aria-live": "polite" });
  let latest = 0;
  async function update(corrections) {
    const turn = ++latest;
    const unchanged = html("p", { class: "note" }, "The path stays as it is.");
    const drawn = corrections.length && await preview(corrections).then(
      (effects) => (hasEffects(effects) ? drawEffects(effects) : unchanged),
      (error) => html("p", { class: "error" }, error.message));
    if (turn === latest) fill(part, drawn);
  }
  return { part, update };
}

async function commit(corrections, done, then) {
  const { collection } = view.graph;
  const back = location.hash;
  const { id, gone, come, notes } = await post("edits", asEdit(corrections));
  const edit = { collection, id, back, done };
  session.remember(edit);
  await refresh();
  await then?.();
  const moved = Object.entries({ off: gone, onto: come }).filter(([, steps]) => steps.length)
    .map(([way, steps]) => `${counted(steps.length, "step")} ${way}`);
  const said = moved.length ? `${done} That moves ${moved.join(" and ")} the path.` : done;
  toast(notes.length ? `Your answer is saved. ${notes.join(" ")}` : said, { undoes: edit, lasts: notes.length > 0 });
}

const save = (...change) => alone(() => commit(...change));

// Asks first, unless the change moves no step, cuts no link and contradicts nobody.
const propose = (question, corrections, done, then) => alone(async () => {
  const effects = await preview(corrections);
  if (!hasEffects(effects)) return commit(corrections, done, then);
  openDialog(question, html("div", { class: "effects" }, drawEffects(effects)),
    { submit: "Save", onsubmit: () => save(corrections, done, then) });
});

const undo = (chosen) => alone(async () => {
  const edit = chosen ?? session.edits().at(-1);
  if (!edit) return toast("You have nothing to undo.");
  // It stays the next to undo until it is known to be gone.
  await request(`${collectionUrl(edit.collection)}/edits/${edit.id}`, { method: "DELETE" }).catch((error) => {
    if (error.status !== 404) throw error;
  });
  session.forget(edit);
  await refresh();
  if (edit.back) await go(edit.back);
  toast(edit.done ? `Undone: ${edit.done}` : "Undone.");
});

const approval = (item, needs) => ({ action: "approve", item: item.id, to: needs });
const listOf = (item) => item.listed.map(({ from }) => from.id);
const onPair = (action, { from, to }) => ({ action, item: from.id, to: to.id });

// A change to an approved list approves it anew. A verdict would only be a vote against that approval.
function cutting(links) {
  return [...Map.groupBy(links, ({ to }) => to)].flatMap(([item, own]) => {
    const kept = listOf(item).filter((id) => !own.some(({ from }) => from.id === id));
    return item.status === "approved" ? [approval(item, kept)] : own.map((link) => onPair("deny", link));
  });
}

const joining = (name, item) =>
  (item.status === "approved" ? approval(item, [...listOf(item), name]) : { action: "confirm", item: name, to: item.id });

const confirmLink = ({ from, to }) =>
  propose(`Does ${to.label} need ${from.label}?`, [joining(from.id, to)], `${to.label} needs ${from.label}.`);
const denyLink = (link) => propose(`Take ${link.from.label} away from ${link.to.label}?`, cutting([link]),
  `${link.to.label} does not need ${link.from.label}.`);
const pinLesson = (from, to) => save([onPair("pin", { from, to })], `${from.label} is taught in ${to.label}.`);
const unpinLesson = (from, to) =>
  save([onPair("unpin", { from, to })], `${to.label} is not a lesson on ${from.label}.`);
const dropItem = (item, then) =>
  propose(`Drop ${item.label}?`, [{ action: "drop", item: item.id }], `Dropped ${item.label}.`, then);
const assumeItem = (item, then) => propose(`Do learners already know ${item.label}?`,
  [{ action: "assume", item: item.id }], `${item.label} is assumed to be known.`, then);
