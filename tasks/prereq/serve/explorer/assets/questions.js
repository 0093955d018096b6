// The queue of questions whose answers help most, and the list of corrections that wait for a run.

// A batch of questions is worked through before the next is asked for.
const queue = { address: null, questions: [], skipped: new Set() };
const CHANGES = {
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

// Fills in a part of the page once the server has answered.
function awaited(promise, draw) {
  const part = html("div", { class: "narrow" }, html("p", { class: "note" }, "Loading…"));
  promise
    .then((answer) => fill(part, draw(answer)).querySelector("[data-first]")?.focus())
    .catch((error) => fill(part, html("p", { class: "error" }, error.message)));
  return part;
}

async function nextQuestion(target) {
  const address =
    `${collectionUrl(view.graph.collection)}/questions?${new URLSearchParams(target ? { target: target.id } : {})}`;
  const isOpen = ({ kind, id, isAnswered }) => !isAnswered && !queue.skipped.has(kind + id) && view.graph.byId.has(id);
  if (queue.address !== address || !queue.questions.some(isOpen)) {
    Object.assign(queue, { address, questions: await request(address) });
  }
  return queue.questions.find(isOpen);
}

function drawQuestions() {
  const target = view.item;
  const none = html("p", { class: "card" }, "Nothing is left to ask until the next run.");
  return [
    html("div", { class: "heading narrow" },
      heading(target ? `Questions about the path to ${target.label}` : "Questions"),
      html("p", {}, "The answers that would help most come first. ",
        target && html("a", { href: linkTo(null, "questions") }, "Ask about the whole subject instead."))),
    awaited(nextQuestion(target), (question) => (question ? drawQuestion(question) : none)),
  ];
}

function drawQuestion(question) {
  const item = view.graph.byId.get(question.id);
  const answer = (corrections, done) => save(corrections, done, () => {
    question.isAnswered = true;
    drawPage();
  });
  const skip = button("Skip", () => {
    queue.skipped.add(question.kind + question.id);
    drawPage();
  }, { class: "outline" });
  const about = (title) => [
    html("h2", { tabindex: -1, "data-first": "" }, title),
    item.summary && html("p", {}, item.summary),
    item.lessons.length > 0 && drawLesson(item.lessons[0], item),
    question.reasons.map((reason) => html("p", { class: "note" }, reason)),
  ];
  if (question.kind === "concept") {
    return html("section", { class: "card question" }, about(`Is “${item.label}” something that a student must learn?`),
      html("div", { class: "actions" },
        button("Yes, keep it", () => answer([{ action: "keep", item: item.id }], `Kept ${item.label}.`),
          { class: "solid" }),
        button("No, drop it", () => answer([{ action: "drop", item: item.id }], `Dropped ${item.label}.`),
          { class: "outline" }),
        skip));
  }
  const list = html("ul", { class: "candidates" },
    question.candidates.filter(({ id }) => view.graph.byId.has(id)).map(drawCandidate));
  const boxes = () => [...list.querySelectorAll("input")];
  const find = (typed) => searchItems(view.graph, typed, item.level).filter(({ id }) => id !== item.id).map(asOption);
  const choose = ({ item: { id } }) => {
    if (!boxes().some((box) => box.value === id)) list.append(drawCandidate({ id, reasons: [] }));
    boxes().find((box) => box.value === id).checked = true;
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const verdicts = boxes().map((box) => ({ action: box.checked ? "confirm" : "deny", item: box.value, to: item.id }));
    if (verdicts.length) answer(verdicts, `Saved what ${item.label} needs.`);
  };
  return html("form", { class: "card question", onsubmit }, about(`What must a student know before “${item.label}”?`),
    list,
    html("div", { class: "finder" }, picker({ id: "another", label: "Something else? Search for it", find, choose })),
    html("p", { class: "note" },
      "Tick all that it needs, directly or not. What you leave unticked is saved as not needed."),
    html("div", { class: "actions" }, html("button", { class: "solid" }, "Save and go on"), skip));
}

function drawCandidate({ id, is_on_path, reasons }) {
  const item = view.graph.byId.get(id);
  return html("li", {},
    html("label", { class: "choice" },
      html("input", { type: "checkbox", value: id, checked: is_on_path ? "" : null }),
      html("strong", {}, item.label),
      is_on_path && html("span", { class: "tag" }, "on the path now")),
    item.summary && html("small", {}, item.summary),
    reasons.length > 0
      && html("details", {}, html("summary", {}, "Evidence"), reasons.map((reason) => html("p", {}, reason))));
}

function drawChanges() {
  const { collection } = view.graph;
  const drawEdit = ({ id, corrections }) => html("li", {},
    html("div", {}, corrections.map(({ action, item, to }) => html("div", {}, CHANGES[action]?.(item, to) ?? action))),
    html("div", { class: "tools" }, button("Undo", () => undo({ collection, id }))));
  return [
    html("div", { class: "heading narrow" },
      heading("Changes since the last run"),
      html("p", {}, "They are saved, and paths already show them. The next run learns from them and publishes them.")),
    awaited(request(`${collectionUrl(collection)}/edits`), (edits) => (edits.length
      ? html("ul", { class: "card rows" }, edits.toReversed().map(drawEdit))
      : html("p", { class: "card" }, "There are none."))),
  ];
}
