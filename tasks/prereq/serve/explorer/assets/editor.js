// A teacher's corrections. Each is saved by the server at once, and the graph is then fetched again.

const TOAST_SECONDS = 12;

let toastTimer;
let saving = Promise.resolve();

function toast(text, { isError = false, undoes = null } = {}) {
  const dismiss = () => fill(byId("toast"));
  fill(byId("toast"), html("div", { class: isError ? "error" : "" },
    html("span", {}, text),
    undoes && button("Undo", () => undo(undoes)),
    button("✕", dismiss, { "aria-label": "Dismiss" })));
  clearTimeout(toastTimer);
  if (!isError) toastTimer = setTimeout(dismiss, 1000 * TOAST_SECONDS);
}

const complain = (error) => toast(error.message, { isError: true });

// Changes wait for each other, so that they reach the server in the order in which they were made.
const inTurn = (change) => (saving = saving.then(change).catch(complain));

// The second click of a double click would land on the row that has moved up.
const editButton = (text, item, act) =>
  button(text, (event) => event.detail < 2 && act(),
    { "data-key": `${text}:${item.id}`, "aria-label": `${text} ${item.label}` });

const onEdge = (action, { from, to }) => ({ action, item: from.id, to: to.id });

function save(corrections, done, then) {
  const { collection } = view.graph;
  const [target, back] = [view.item?.id, location.hash];
  const pathLength = () => (view.graph.byId.has(target) ? surestChains(view.graph.byId.get(target)).size : null);
  return inTurn(async () => {
    const before = pathLength();
    const { id } = await request(`${collectionUrl(collection)}/edits`,
      { method: "POST", body: { corrections, reviewer: session.name } });
    const edit = { collection, id, back };
    session.remember(edit);
    await refresh();
    then?.();
    const after = pathLength();
    toast(after && after !== before ? `${done} The path went from ${before} to ${counted(after, "step")}.` : done,
      { undoes: edit });
  });
}

function undo(chosen) {
  return inTurn(async () => {
    const edit = chosen ?? session.edits().at(-1);
    if (!edit) return toast("You have nothing to undo.");
    session.forget(edit);
    const { was_published } = await request(`${collectionUrl(edit.collection)}/edits/${edit.id}`, { method: "DELETE" });
    queue.address = null;
    await refresh();
    if (edit.back) await go(edit.back);
    toast(was_published ? "Undone. A run had already published it, so it shows until the next run." : "Undone.");
  });
}

const confirmEdge = (pair) => save([onEdge("confirm", pair)], `${pair.to.label} needs ${pair.from.label}.`);
const denyEdge = (pair) => save([onEdge("deny", pair)], `${pair.to.label} does not need ${pair.from.label}.`);
const pinLesson = (from, to) => save([onEdge("pin", { from, to })], `${from.label} is taught in ${to.label}.`);
const unpinLesson = (from, to) =>
  save([onEdge("unpin", { from, to })], `${to.label} is not a lesson on ${from.label}.`);
const dropItem = (item) => save([{ action: "drop", item: item.id }], `Dropped ${item.label}.`, () => go(linkTo(null)));

// A step that is on the path through others got there by a wrong link, and only the teacher knows which.
function removeStep(pair) {
  const chain = chainBetween(pair.from, pair.to);
  if (chain.length === 1) return denyEdge(pair);
  const weakest = chain.reduce((a, b) => (b.strength - a.strength || b.score - a.score) < 0 ? b : a);
  const choices = chain.map((edge, place) => html("label", { class: "choice" },
    html("input",
      { type: "radio", name: "link", value: place, ...(edge === weakest && { checked: "", autofocus: "" }) }),
    html("span", {}, `${edge.to.label} does not need ${edge.from.label}`),
    certaintyTag(edge.strength)));
  openDialog(`Remove ${pair.from.label}`,
    [html("p", {}, "It is on the path through this chain. Which link is wrong?"), choices], {
    submit: "Remove",
    onsubmit: (form) =>
      save([onEdge("deny", chain[form.get("link")]), onEdge("deny", pair)], `Removed ${pair.from.label}.`),
  });
}

function askForStep(target) {
  const find = (typed) => {
    const found = searchItems(view.graph, typed, target.level).filter((item) => item.id !== target.id).map(asOption);
    const isNew = target.level === "concept" && !matchingItems(view.graph, typed, "concept").length;
    return isNew ? [...found, { name: typed, label: `Add “${typed}” as a new concept` }] : found;
  };
  askForItem(`What else does ${target.label} need?`, "Search", find, ({ item, name }) => {
    if (item) return confirmEdge({ from: item, to: target });
    save([{ action: "add", item: name }, { action: "confirm", item: name, to: target.id }], `Added ${name}.`);
  });
}

function askForMerge(concept) {
  const find = (typed) =>
    searchItems(view.graph, typed, "concept").filter((item) => item.id !== concept.id).map(asOption);
  askForItem(`Merge ${concept.label} into…`, "Search for the concept to keep", find, ({ item }) =>
    save([onEdge("merge", { from: concept, to: item })], `Merged ${concept.label} into ${item.label}.`, () =>
      go(linkTo(item))));
}

function askForLesson(concept) {
  const find = (typed) => searchItems(view.graph, typed, "resource").map(asOption);
  askForItem(`Where is ${concept.label} taught?`, "Search sections and videos", find, ({ item }) =>
    pinLesson(concept, item));
}

function askForName(concept) {
  const input = html("input",
    { type: "text", name: "name", value: concept.name, required: "", maxlength: 200, "aria-label": "New name" });
  openDialog(`Rename ${concept.label}`, [input, html("p", { class: "note" }, "The old name still finds it.")], {
    submit: "Rename",
    onsubmit: (form) =>
      save([{ action: "rename", item: concept.id, to: form.get("name") }], `Renamed ${concept.label}.`),
  });
  input.select();
}

function askForItem(title, label, find, choose) {
  const pick = (option) => {
    byId("dialog").close();
    choose(option);
  };
  openDialog(title, html("div", { class: "finder" }, picker({ id: "pick", label, find, choose: pick })));
}

function openDialog(title, body, { submit, onsubmit } = {}) {
  const dialog = byId("dialog");
  const finish = (event) => {
    event.preventDefault();
    dialog.close();
    onsubmit?.(new FormData(event.target));
  };
  fill(dialog, html("form", { onsubmit: finish },
    html("h2", { id: "dialog-title" }, title),
    body,
    html("div", { class: "actions" },
      submit && html("button", { class: "solid" }, submit),
      button("Cancel", () => dialog.close(), { class: "outline" }))));
  dialog.showModal();
}
