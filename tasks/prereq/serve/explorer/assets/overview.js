// The opening page: the whole subject, by book and chapter.

const FIRST_CHIPS = 14;
const FIRST_CHAPTERS = 30;
const FIRST_BOOKS = 12;

const drawChips = (name, items) => html("ul", { class: "chips" },
  longList(name, items, FIRST_CHIPS, (item) => html("li", {}, itemLink(item, name))));

function drawOverview() {
  const { graph } = view;
  const { concept: concepts = [], resource: resources = [] } = Object.groupBy(graph.items, (item) => item.level);
  const untaught = concepts.filter((concept) => !concept.lessons.length);
  const sizes = [
    concepts.length && counted(concepts.length, "concept"),
    resources.length && counted(resources.length, "lesson"),
  ];
  return [
    html("div", { class: "heading" },
      heading(graph.collection),
      html("p", {}, `${sizes.filter(Boolean).join(" and ")}. Open one to see what must be learned first, and where.`),
      html("p", { class: "note" }, graph.quality[concepts.length ? "concept" : "resource"].trust)),
    html("ul", { class: "books" },
      longList("books", graph.books, FIRST_BOOKS, drawBook),
      untaught.length > 0 && drawShelf(
        graph.books.length ? "With no lesson" : "Concepts", null,
        longList("tiers", tiersOf(graph, untaught), FIRST_CHAPTERS, ([title, items], place) =>
          drawChapter(title, items, `tier-${place}`)))),
  ];
}

function drawBook({ title, stage, chapters }, book) {
  const note = stage !== null && stageName(stage);
  return drawShelf(title ?? "Other lessons", note,
    longList(`book-${book}`, chapters, FIRST_CHAPTERS, ([chapter, numbers], place) => {
    const resources = numbers.map((number) => view.graph.items[number]);
    const concepts = [...new Set(resources.flatMap((resource) => resource.teaches))];
    return drawChapter(chapter, concepts, `chapter-${book}-${place}`, resources);
  }));
}

const drawShelf = (title, note, chapters) => html("li", { class: "book" },
  html("div", { class: "name" }, html("h2", {}, title), note && html("span", { class: "tag" }, note)),
  html("ul", { class: "chapters" }, chapters));

function drawChapter(title, concepts, name, resources = []) {
  const lessons = () => html("ul", { class: "contents" },
    longList(`${name}-lessons`, resources, FIRST_STEPS, (resource) => html("li", {}, itemLink(resource, name))));
  const isOpen = view.expanded.has(`${name}-contents`) || !concepts.length;
  const toggle = () => {
    if (!view.expanded.delete(`${name}-contents`)) view.expanded.add(`${name}-contents`);
    drawPage();
  };
  return html("li", { class: "card" },
    html("div", { class: "row" },
      title && html("h3", {}, title),
      resources.length > 0 && concepts.length > 0
        && button(counted(resources.length, "lesson"), toggle,
          { "aria-expanded": isOpen, "data-key": `contents:${name}` })),
    isOpen && lessons(),
    drawChips(name, concepts));
}

// With no book to order them, concepts are grouped by the longest chain that leads to them.
function tiersOf(graph, concepts) {
  const depths = new Map();
  for (const item of graph.items) {
    depths.set(item, item.needs.reduce((most, { from }) => Math.max(most, depths.get(from) + 1), 0));
  }
  return [...Map.groupBy(concepts, (concept) => depths.get(concept))]
    .map(([depth, items]) => [depth ? `${counted(depth, "step")} in` : "Starting points", items]);
}
