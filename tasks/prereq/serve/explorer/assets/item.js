// The page of one item: what it is, its path, its picture, its lessons and its direct edges.

const FIRST_ROWS = 12;

const tickedItems = () => [...view.ticked].map((id) => view.graph.byId.get(id)).filter(Boolean);

function drawItem() {
  if (view.missing) return drawMissing(view.missing);
  const { graph, item } = view;
  const path = learningPath(graph, item, tickedItems(), view.grade);
  const isConcept = item.level === "concept";
  return [
    html("div", { class: "heading row" },
      html("div", {},
        heading(item.label),
        item.summary && html("p", {}, item.summary),
        item.aliases.length > 0 && html("p", { class: "note" }, `Also called ${item.aliases.join(", ")}`)),
      session.canEdit && html("div", { class: "actions" },
        isConcept && [
          button("Rename", () => askForName(item), { class: "outline", "data-key": "rename" }),
          button("Merge", () => askForMerge(item, (kept) => go(linkTo(kept))), { class: "outline", "data-key": "merge" }),
        ],
        !item.isAssumed && button("Already known", once(() => assumeItem(item)), { class: "outline", "data-key": "assume" }),
        button("Drop", once(() => dropItem(item, () => go(linkTo(null)))), { class: "outline", "data-key": "drop" }))),
    html("div", { class: "columns" },
      drawPath(path),
      html("div", { class: "stack" }, drawWatchFirst(item), drawPicture(path.known),
        isConcept ? drawLessons(item) : drawTaught(item), drawNeighbours(item))),
  ];
}

function drawMissing({ name, rivals }) {
  const { graph } = view;
  const near = rivals.length ? rivals : searchItems(graph, name).slice(0, FIRST_ROWS);
  return html("div", { class: "heading" },
    heading(rivals.length ? `“${name}” could mean several items` : `“${name}” is not in ${graph.collection}`),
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
      html("div", { class: "name" },
        itemLink(lesson.resource, "lesson"),
        lesson.stage !== null && html("span", { class: "tag" }, stageName(lesson.stage))),
      session.canEdit && tools(lesson, place),
      drawLesson(lesson, lesson.resource)))));
}

const drawConceptLessons = (key, rows, item) => html("ul", { class: "rows" }, longList(key, rows, FIRST_ROWS,
  ({ concept, lesson }) => html("li", {}, html("div", { class: "name" }, itemLink(concept, key)), drawLesson(lesson, item))));

function drawTaught(resource) {
  const rows = resource.teaches
    .map((concept) => ({ concept, lesson: concept.lessons.find((lesson) => lesson.resource === resource) }))
    .sort((a, b) => a.lesson.start - b.lesson.start);
  return rows.length > 0 && html("section", { id: "taught", class: "card" }, html("h2", {}, "What it teaches"),
    rows[0].lesson.isVideo ? drawConceptLessons("taught", rows, resource) : drawChips("taught", resource.teaches));
}

function drawWatchFirst(video) {
  const rows = video.assumes.map((concept) => ({ concept, lesson: concept.lessons.find(({ isVideo }) => isVideo) }));
  return rows.length > 0 && html("section", { id: "watch-first", class: "card" },
    html("div", { class: "row" },
      html("h2", {}, "Watch these first"),
      html("strong", {}, duration(totalMinutes(rows.map(({ lesson }) => lesson))))),
    drawConceptLessons("assumed", rows, video));
}

function drawNeighbours(item) {
  const group = (title, side) => item[side.edges].length > 0 && html("div", {},
    html("h2", {}, title),
    html("ul", { class: "rows" }, longList(side.edges, item[side.edges], FIRST_ROWS, (edge) => html("li", {},
      html("div", { class: "name" }, itemLink(edge[side.end], "near"), certaintyTag(edge.strength)),
      html("div", { class: "tools" }, whyButton(edge, "why-edge"))))));
  return item.needs.length + item.leadsTo.length > 0
    && html("section", { id: "neighbours", class: "card" }, group("Needs directly", BEFORE),
      group("Leads directly to", AFTER));
}
