// Reviewing a concept at a time: tick what it directly needs, approve, and move on through a path or a chapter.

// `choices` has only what the teacher has changed, so the other ticks always follow the server's list.
const review = { id: null, version: null, entries: null, choices: new Map(), skipped: new Set() };

const isSettled = (item) => item.status === "approved" || item.isAssumed;
const reviewLink = (item, path = view.reviewedPath) =>
  link({ collection: view.graph.collection, tab: "review", item: item?.name, id: item?.id, path: path?.id });

// Each concept belongs to the chapter of its first lesson.
function chaptersOf(graph) {
  const chapters = graph.books.flatMap((book) => chaptersIn(book).map(({ title, resources }) =>
    ({ title: title ?? book.title, items: resources.flatMap(taughtFirst) })));
  const untaught = graph.items.filter((item) => item.level === "concept" && !item.lessons.length);
  return [...chapters, { title: graph.books.length ? "With no lesson" : graph.collection, items: untaught }]
    .filter(({ items }) => items.length);
}

// A path is worked from its target back, since each approval decides which earlier steps are left to look at.
function reviewRound() {
  const { graph, item, reviewedPath } = view;
  if (reviewedPath) {
    const items = [...reach([reviewedPath], BEFORE)].sort((a, b) => b.number - a.number);
    return { title: `The path to ${reviewedPath.label}`, items, onward: items };
  }
  const chapters = chaptersOf(graph);
  const all = chapters.flatMap(({ items }) => items);
  const chapter = chapters.find(({ items }) => items.includes(item)) ?? { title: graph.collection, items: [] };
  const next = all.indexOf(item) + 1;
  return { ...chapter, onward: [...all.slice(next), ...all.slice(0, next)] };
}

// `onward` is taken before a change, which may remove the concept that it would be counted from.
function goOnReviewing(onward = reviewRound().onward) {
  const left = (view.reviewedPath ? reviewRound().onward : onward).map(({ id }) => view.graph.byId.get(id));
  const next = left.find((item) => item && !isSettled(item) && !review.skipped.has(item.id));
  if (!next) review.skipped.clear();
  return go(next ? reviewLink(next) : linkTo(view.reviewedPath));
}

function drawReview() {
  const { graph, item } = view;
  const round = reviewRound();
  if (!item) {
    const first = round.onward.find((each) => !isSettled(each));
    if (!first) return html("div", { class: "heading" }, heading("Every concept is approved"));
    amendAddress({ item: first.name, id: first.id });
    return drawReview();
  }
  if (review.id !== item.id) Object.assign(review, { id: item.id, version: null, entries: null, choices: new Map() });
  if (review.version !== graph.version) loadList(graph, item);
  return html("div", { class: "columns review" }, drawList(item, round), drawRound(round));
}

async function loadList(graph, item) {
  Object.assign(review, { version: graph.version, entries: null });
  const entries =
    await request(`${collectionUrl(graph.collection)}/needs?${new URLSearchParams({ name: item.id })}`).catch(complain);
  if (entries && review.id === item.id && review.version === graph.version) {
    review.entries = entries;
    drawPage();
  }
}

// A choice is keyed by an id, or by the name of a concept that is still to be added.
function offered() {
  const listed = review.entries.filter(({ id }) => view.graph.byId.has(id));
  const others = [...review.choices.keys()].filter((id) => !listed.some((entry) => entry.id === id));
  const [ticked, unticked] = [true, false].map((isOn) => listed.filter((entry) => Boolean(entry.decided_by) === isOn));
  return [...ticked, ...others.map((id) => ({ id })), ...unticked]
    .map((entry) => ({ ...entry, isTicked: review.choices.get(entry.id) ?? Boolean(entry.decided_by) }));
}

function chosenApproval(item) {
  const ticked = offered().filter(({ isTicked }) => isTicked).map(({ id }) => id);
  const added = ticked.filter((id) => !view.graph.byId.has(id));
  return [...added.map((name) => ({ action: "add", item: name })), approval(item, ticked)];
}

function drawList(item, round) {
  const effects = livePreview();
  const goOn = () => {
    review.id = null;
    return goOnReviewing(round.onward);
  };
  const tick = (id, isTicked) => {
    review.choices.set(id, isTicked);
    effects.update(chosenApproval(item));
  };
  const choose = ({ item: found, name }) => {
    review.choices.set(found?.id ?? name, true);
    drawPage();
    byKey("approve").focus();
  };
  const skip = () => {
    review.skipped.add(item.id);
    goOn();
  };
  const action = (text, key, act, kind = "outline") => button([text, html("kbd", { "aria-hidden": true }, key)],
    once(act), { class: kind, "data-key": text.toLowerCase(), "aria-keyshortcuts": key });
  if (review.entries) effects.update(chosenApproval(item));
  return html("section", { class: "card", id: "list" },
    html("div", { class: "name" },
      heading(item.label),
      isSettled(item) && html("span", { class: "tag confirmed" }, item.isAssumed ? "assumed" : "approved")),
    item.summary && html("p", {}, item.summary),
    drawReviewedLesson(item),
    html("h2", {}, "What does it directly need?"),
    html("p", { class: "note" }, "Tick only what its explanation cannot be followed without. What those need comes with them."),
    !review.entries ? html("p", { class: "note" }, "Loading…") : [
      html("div", { class: "finder" }, picker({ id: "another", label: "Something else? Search, or type a new concept", choose,
        find: (typed) => prerequisiteOptions(item, typed) })),
      html("ul", { class: "candidates" }, offered().map((entry, place) => drawEntry(entry, place, tick))),
      html("div", { class: "decision" },
        effects.part,
        html("div", { class: "actions" },
          action("Approve", "Enter", () => save(chosenApproval(item), `Approved ${item.label}.`, goOn), "solid"),
          action("Skip", "S", skip),
          !item.isAssumed && action("Already known", "A", () => assumeItem(item, goOn)),
          action("Drop", "D", () => dropItem(item, goOn)),
          item.level === "concept" && [
            action("Rename", "R", () => askForName(item)),
            action("Merge", "M", () => askForMerge(item, goOn)),
          ])),
    ]);
}

// The focus leaves these buttons, so that the next Enter approves, and does not unlink the next lesson.
function drawReviewedLesson(item) {
  const [lesson] = item.lessons;
  const tool = (text, act) => button(text, once(() => {
    byKey("heading").focus();
    act();
  }));
  return html("div", { class: "name" },
    drawStepLesson(item, lesson),
    item.level === "concept" && view.graph.books.length > 0 && html("div", { class: "tools" },
      tool("Choose a lesson", () => askForLesson(item)),
      lesson && tool("Unlink", () => unpinLesson(item, lesson.resource))));
}

function drawEntry({ id, isTicked, decided_by, is_on_path, reason }, place, tick) {
  const item = view.graph.byId.get(id);
  const key = place < 9 ? `${place + 1}` : null;
  // One line has room for the book's own words, and not for what leads up to them.
  const about = reason?.match(/: (“.*”)$/)?.[1] ?? item?.summary;
  const tag = !item ? "new" : item.isAssumed ? "assumed" : is_on_path && !decided_by && "on the path";
  return html("li", {},
    html("label", { class: "choice" },
      html("input", { type: "checkbox", checked: isTicked ? "" : null, "data-key": `need:${place}`,
        "aria-keyshortcuts": key, onchange: (event) => tick(id, event.target.checked) }),
      html("strong", {}, item?.label ?? id),
      tag && html("span", { class: "tag" }, tag),
      key && html("kbd", { "aria-hidden": true }, key)),
    about && html("small", { title: reason ?? about }, about));
}

function drawRound({ title, items }) {
  const done = items.filter(isSettled).length;
  const concepts = view.graph.items.filter(({ level }) => level === "concept");
  return html("section", { class: "card", id: "round" },
    html("h2", {}, title),
    html("label", { class: "field" }, `${done} of ${items.length} approved`,
      html("progress", { value: done, max: items.length })),
    html("ol", {}, longList("round", items, FIRST_STEPS, (item) => html("li", { class: isSettled(item) ? "settled" : "" },
      html("a", { href: reviewLink(item), "aria-current": item === view.item ? "step" : null }, item.label)))),
    html("p", { class: "note" }, `${concepts.filter(isSettled).length} of ${concepts.length} in all.`));
}

// Each control names its own key. Enter is left to a link or a button that has the focus.
function pressShortcut(event) {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const control = [...document.querySelectorAll("#list [aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === key);
  if (!control || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter" && event.target.matches("a, button") && event.target !== control) return;
  event.preventDefault();
  if (!event.repeat) control.click();
}
