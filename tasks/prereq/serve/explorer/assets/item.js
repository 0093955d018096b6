// The page of one item: what it is, its path, its picture, its lessons and its direct edges.

const FIRST_ROWS = 12;

function drawItem() {
  if (view.missing) return drawMissing(view.missing);
  if (view.part) return drawPart();
  const { graph, item } = view;
  const path = learningPath(graph, item, tickedItems(), view.grade);
  const isConcept = item.level === "concept";
  const watchFirst = item.asPart?.earlier?.length > 0;
  return [
    html("div", { class: "heading row" },
      html("div", {},
        drawCrumbs(path.steps.at(-1).lesson?.resource ?? item),
        heading(numbered(item, item.label)),
        item.summary && html("p", {}, item.summary),
        item.aliases.length > 0 && html("p", { class: "note" }, `Also called ${item.aliases.join(", ")}`)),
      html("div", { class: "actions" }, knownButton(), handOutButtons())),
    html("div", { class: "columns" },
      html("div", { class: "stack" },
        watchFirst && drawAssumptions(item.asPart, knownItems(graph, tickedItems(), "concept")),
        item.isWithheld
          ? !watchFirst && drawWithheld(item.label)
          : [drawPath(path, watchFirst && item.asPart.status), drawReadingList(path), drawGuesses(path)]),
      html("div", { class: "stack" },
        session.canEdit && drawCorrections(item),
        !isConcept && drawTaught(item),
        !item.isWithheld && drawPicture(path.known),
        isConcept && drawLessons(item),
        drawDependents(item))),
  ];
}

function drawCorrections(item) {
  const action = (text, key, act) => button(text, once(act), { class: "outline", "data-key": key });
  return html("div", { class: "actions corrections", role: "group", "aria-label": "Corrections" },
    html("span", { class: "note" }, "Change it for everyone:"),
    item.level === "concept" && [
      action("Rename", "rename", () => askForName(item)),
      action("Merge", "merge", () => askForMerge(item, (kept) => go(linkTo(kept)))),
    ],
    !item.isAssumed && action("Already known", "assume", () => assumeItem(item)),
    action("Drop", "drop", () => dropItem(item, () => go(linkTo(null)))));
}

function drawMissing({ name, rivals }) {
  const { graph } = view;
  const near = rivals.length ? rivals : searchItems(graph, name ?? "").slice(0, FIRST_ROWS);
  const subject = name ? `“${name}”` : "What this link leads to";
  return html("div", { class: "heading" },
    heading(rivals.length ? `${subject} could mean several items` : `${subject} is not in ${graph.collection}`),
    !rivals.length && html("p", {}, "It may have been dropped, or the link may be mistyped."),
    near.length > 0 && [html("h3", {}, "Did you mean"), drawChips("near", near)]);
}

function drawLessons(concept) {
  const tools = (lesson, place) => html("div", { class: "tools" },
    place > 0 && editButton("Use first", lesson.resource, () => pinLesson(concept, lesson.resource)),
    (lesson.isVideo || lesson.page !== null)
      && editButton(lesson.isVideo ? "Set time" : "Set page", lesson.resource, () => askForPlace(concept, lesson)),
    editButton("Unlink", lesson.resource, () => unpinLesson(concept, lesson.resource)));
  return (concept.lessons.length > 0 || (session.canEdit && view.graph.books.length > 0))
    && html("section", { id: "lessons", class: "card" },
    html("div", { class: "row" },
      html("h2", {}, "Where it is taught"),
      session.canEdit && button("Choose a lesson", () => askForLesson(concept), { "data-key": "pin" })),
    html("ul", { class: "rows" }, longList("lessons", concept.lessons, FIRST_ROWS, (lesson, place) => html("li", {},
      html("div", { class: "name" }, titleLink(lesson.resource, "lesson")),
      session.canEdit && tools(lesson, place),
      drawLesson(lesson, lesson.resource)))));
}

function drawTaught(resource) {
  const rows = resource.teaches
    .map((concept) => ({ concept, lesson: concept.lessons.find((lesson) => lesson.resource === resource) }))
    .sort((a, b) => a.lesson.start - b.lesson.start);
  const drawRow = ({ concept, lesson }) => html("li", {},
    html("div", { class: "name" }, itemLink(concept, "taught")),
    html("small", { class: "where" }, lesson.pages && lessonLink(lesson, lesson.pages)));
  return rows.length > 0 && html("section", { id: "taught", class: "card" },
    html("h2", {}, "What it teaches"),
    html("ul", { class: "rows" }, longList("taught", rows, FIRST_ROWS, drawRow)));
}

function drawDependents(item) {
  return item.leadsTo.length > 0 && html("section", { id: "neighbours", class: "card" },
    html("h2", {}, "Leads directly to"),
    html("ul", { class: "rows" }, longList("dependents", item.leadsTo, FIRST_ROWS, (edge) => html("li", {},
      html("div", { class: "name" }, itemLink(edge.to, "near")),
      html("div", { class: "tools" }, whyButton(edge, "why-edge"))))));
}
