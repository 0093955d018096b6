// The dialogs in which a teacher says more before a correction is saved.

// A step that is on the path through others got there by a wrong link, and only the teacher knows which.
function removeStep(step, target) {
  const [before, after] = [reach([target], BEFORE), reach([step], AFTER)];
  const links = [...after].filter((item) => before.has(item))
    .flatMap((item) => item.allNeeds.filter(({ from }) => after.has(from)));
  if (links.length === 1) return denyLink(links[0]);
  const effects = livePreview();
  const chosen = () => {
    const form = new FormData(byId("dialog").firstChild);
    const cuts = cutting(form.getAll("link").map((place) => links[place]));
    return form.has("assume") ? [...cuts, { action: "assume", item: step.id }] : cuts;
  };
  const choice = (name, value, ...words) => html("label", { class: "choice" },
    html("input", { type: "checkbox", name, value, onchange: () => effects.update(chosen()) }), words);
  openDialog(`Remove ${step.label}`, [
    choice("assume", "", html("span", {}, `Learners already know ${step.label}`)),
    html("p", {}, "Or tick the wrong links among those that put it on the path."),
    html("div", { class: "choices" }, links.map((link, place) =>
      choice("link", place, html("span", {}, `${link.to.label} does not need ${link.from.label}`),
        certaintyTag(link.strength)))),
    effects.part,
  ], { submit: "Save", onsubmit: () => chosen().length && save(chosen(), `Changed the path to ${target.label}.`) });
}

// Search results, and the typed name itself where it would be a new concept.
function prerequisiteOptions(item, typed) {
  const found = searchItems(view.graph, typed, item.level).filter(({ id }) => id !== item.id).map(asOption);
  const isNew = item.level === "concept" && !matchingItems(view.graph, typed, "concept").length;
  return isNew ? [...found, { name: typed, label: `Add “${typed}” as a new concept` }] : found;
}

function askForStep(target) {
  askForItem(`What else does ${target.label} need?`, "Search", (typed) => prerequisiteOptions(target, typed),
    ({ item, name }) => (item
      ? confirmLink({ from: item, to: target })
      : save([{ action: "add", item: name }, joining(name, target)], `Added ${name}.`)));
}

function askForMerge(concept, then) {
  const find = (typed) =>
    searchItems(view.graph, typed, "concept").filter((item) => item.id !== concept.id).map(asOption);
  askForItem(`Merge ${concept.label} into…`, "Search for the concept to keep", find, ({ item }) =>
    propose(`Merge ${concept.label} into ${item.label}?`, [onPair("merge", { from: concept, to: item })],
      `Merged ${concept.label} into ${item.label}.`, () => then(item)));
}

function askForLesson(concept) {
  const find = (typed) => searchItems(view.graph, typed, "resource").map(asOption);
  askForItem(`Where is ${concept.label} taught?`, "Search sections and videos", find, ({ item }) =>
    pinLesson(concept, item));
}

function askForPlace(concept, lesson) {
  const clock = (seconds) =>
    (seconds === null ? "" : `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`);
  const field = (name, label, value, required) =>
    html("label", {}, label, html("input", { type: "text", name, value, required, maxlength: 20 }));
  const fields = lesson.isVideo
    ? [field("start", "Starts at", clock(lesson.start), ""), field("end", "Ends at", clock(lesson.end), null)]
    : [field("page", "Page of the file", lesson.page, "")];
  openDialog(`Where does ${lesson.resource.label} teach ${concept.label}?`, fields, {
    submit: "Save",
    onsubmit: (form) => save([{ ...onPair("pin", { from: concept, to: lesson.resource }), ...Object.fromEntries(form) }],
      `Moved the lesson on ${concept.label}.`),
  });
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

function openDialog(title, body, { submit, onsubmit, cancel = "Cancel" } = {}) {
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
      button(cancel, () => dialog.close(), { class: "outline" }))));
  dialog.showModal();
}
