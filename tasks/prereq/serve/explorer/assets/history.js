// Every change that teachers have made, each with its undo, and what the models changed in the last run.

const FIRST_CHANGES = 50;
const FIRST_CORRECTIONS = 5;
const CHANGES = {
  approve: (item, to) => `${item} is approved: it needs ${to || "nothing"}`,
  assume: (item) => `${item} is assumed to be known`,
  confirm: (item, to) => `${to} needs ${item}`,
  deny: (item, to) => `${to} does not need ${item}`,
  pin: (item, to) => `${item} is taught in ${to}`,
  unpin: (item, to) => `${to} is not a lesson on ${item}`,
  rename: (item, to) => `${item} is renamed ${to}`,
  merge: (item, to) => `${item} is merged into ${to}`,
  drop: (item) => `${item} is dropped`,
  keep: (item) => `${item} is kept`,
  add: (item) => `${item} is added`,
};

const inWords = ({ action, item, to, start, page }) =>
  CHANGES[action](item, to) + (start ? ` at ${start}` : page ? ` on page ${page}` : "");

// Fills in a part of the page once the server has answered.
function awaited(route, draw) {
  const part = html("section", { class: "card narrow" }, html("p", { class: "note" }, "Loading…"));
  request(`${collectionUrl(view.graph.collection)}/${route}`)
    .then((answer) => fill(part, draw(answer)))
    .catch((error) => fill(part, html("p", { class: "error" }, error.message)));
  return part;
}

function drawHistory() {
  return [
    html("div", { class: "heading narrow" },
      heading("History"),
      html("p", {}, "Paths show each change at once. The next run publishes it, and the models then learn from it.")),
    html("div", { class: "stack" }, awaited("last-run", drawLastRun), awaited("history", drawChanges)),
  ];
}

function drawLastRun(lists) {
  const drawChanged = ({ id, title, gained, lost }) => html("li", {},
    html("div", {},
      html("strong", {}, title),
      gained.length > 0 && html("div", { class: "come" }, `now needs ${gained.join(", ")}`),
      lost.length > 0 && html("div", { class: "gone" }, `no longer needs ${lost.join(", ")}`)),
    view.graph.byId.has(id) && html("a", { href: reviewLink(view.graph.byId.get(id), null) }, "Review"));
  return [
    html("h2", {}, "What the last run changed"),
    html("p", { class: "note" }, `${view.graph.release}. `,
      lists.length ? `The models changed ${counted(lists.length, "list")}.` : "The models changed no list.",
      " They never change an approved one."),
    html("ul", { class: "rows" }, longList("last-run", lists, FIRST_CORRECTIONS, drawChanged)),
  ];
}

function drawChanges(edits) {
  const drawEdit = ({ id, corrections, date, reviewer, file, is_published, notes }, place) => html("li", {},
    html("div", {},
      html("ul", {}, longList(`edit-${id ?? place}`, corrections, FIRST_CORRECTIONS, (row) => html("li", {}, inWords(row)))),
      html("small", {},
        [reviewer, date, is_published ? "published" : "waits for the next run"].filter(Boolean).join(" · "),
        !id && ` · To undo a row, delete it from ${file}`),
      notes.map((note) => html("p", { class: "dispute" }, note))),
    id && html("div", { class: "tools" }, button("Undo", once(() => proposeUndo(id, corrections)))));
  return [
    html("h2", {}, "What teachers changed"),
    edits.length ? html("ul", { class: "rows" }, longList("history", edits, FIRST_CHANGES, drawEdit))
      : html("p", { class: "note" }, "Nothing yet."),
  ];
}

const proposeUndo = (id, corrections) => alone(async () => {
  const last = corrections.at(-1);
  const about = last && matchingItems(view.graph, ["confirm", "deny"].includes(last.action) ? last.to : last.item_id);
  const effects = await post(`edits/${id}/preview-undo?${new URLSearchParams(about?.length ? { target: about[0].id } : {})}`);
  const edit = { collection: view.graph.collection, id, done: last && `${inWords(last)}.` };
  openDialog("Undo this change?", [last && html("p", {}, edit.done), html("div", { class: "effects" }, drawEffects(effects))],
    { submit: "Undo", onsubmit: () => undo(edit) });
});
