// The opening page: the whole subject, by book and chapter.

const FIRST_CHIPS = 14;
const FIRST_CHAPTERS = 30;
const FIRST_BOOKS = 12;

const drawChips = (name, items) => html("ul", { class: "chips" },
  longList(name, items, view.isPrinting ? Infinity : FIRST_CHIPS, (item) => html("li", {}, itemLink(item, name))));

const taughtFirst = (resource) => resource.teaches.filter((concept) => concept.lessons[0].resource === resource);

// Its chapters, and then the lessons that are in none. In a course with no chapters, each lecture stands for one.
function chaptersIn(book) {
  const loose = book.resources.filter(({ chapter }) => !chapter);
  if (!book.chapters.length && loose.some(({ teaches, lessons }) => teaches.length && lessons[0].isVideo)) {
    return loose.map((video) => ({ title: video.label, video, resources: [video] }));
  }
  return loose.length ? [...book.chapters, { title: null, resources: loose }] : book.chapters;
}

function drawOverview() {
  const { graph } = view;
  const { concept: concepts = [], resource: resources = [] } = Object.groupBy(graph.items, (item) => item.level);
  const untaught = concepts.filter((concept) => !concept.lessons.length && !concept.isWithheld);
  const sizes = [
    concepts.length && counted(concepts.length, "concept"),
    resources.length && counted(resources.length, "lesson"),
  ];
  const note = graph.isApprovedOnly
    ? "Only the concepts whose paths a teacher has approved are listed."
    : graph.quality[concepts.length ? "concept" : "resource"].trust;
  return [
    html("div", { class: "heading row" },
      html("div", {},
        heading(graph.collection),
        html("p", {}, between(" and ", sizes), ". Open one, or a chapter, to see what must be learned first, and where."),
        html("p", { class: "note" }, note)),
      html("div", { class: "actions" }, knownButton(), shareButton())),
    html("ul", { class: "books" },
      longList("books", graph.books, FIRST_BOOKS, drawBook),
      untaught.length > 0 && drawShelf(
        graph.books.length ? "With no lesson" : "Concepts", null,
        longList("tiers", tiersOf(graph, untaught), FIRST_CHAPTERS, ([title, items], place) =>
          drawChapter(title, items, `tier-${place}`)))),
  ];
}

function drawBook(book) {
  const drawOne = (chapter, place) => {
    const { name, video, resources } = chapter;
    const concepts = [...new Set(resources.flatMap(({ teaches }) => teaches))].filter(({ isWithheld }) => !isWithheld);
    const title = video ? itemLink(video, "video") : name && partLink(chapter);
    return drawChapter(title, concepts, `chapter-${book.number}-${place}`, video ? [] : resources);
  };
  const grade = book.stage !== null && stageName(book.stage);
  return drawShelf(partLink(book), grade !== book.title && grade,
    longList(`book-${book.number}`, chaptersIn(book), FIRST_CHAPTERS, drawOne));
}

const drawShelf = (title, note, chapters) => html("li", { class: "book" },
  html("div", { class: "name" }, html("h2", {}, title), note && html("span", { class: "tag" }, note)),
  html("ul", { class: "chapters" }, chapters));

function drawChapter(title, concepts, name, resources = []) {
  const lessons = () => html("ul", { class: "contents" },
    longList(`${name}-lessons`, resources, FIRST_STEPS, (resource) => html("li", {}, contentsLink(resource, name))));
  const isFolded = resources.length > 0 && (concepts.length > 0 || view.graph.isApprovedOnly);
  return html("li", { class: "card" },
    html("div", { class: "row" },
      title && html("h3", {}, title),
      isFolded && foldButton(`${name}-contents`, counted(resources.length, "lesson"))),
    (!isFolded || view.expanded.has(`${name}-contents`)) && lessons(),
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
