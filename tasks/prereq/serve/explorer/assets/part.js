// The page of a chapter, book or grade: what to read before it, and what it teaches.

const FIRST_READINGS = 10;

function partLabel({ kind, title, book, stage = null }) {
  const around = new Set([kind === "chapter" && view.graph.parts.get(book).title, stage !== null && stageName(stage)]);
  const within = [...around].filter((name) => name && name !== title).join(", ");
  return within ? `${title} (${within})` : title;
}

const linkToPart = ({ name }) => link({ collection: view.graph.collection, part: name });
const partLink = (part, text = part.title) => html("a", { href: linkToPart(part), "data-key": `part:${part.number}` }, text);

const contentsLink = (resource, place) => (resource.chapter ? titleLink : itemLink)(resource, place);

// The grade, book and chapter that something is in.
function drawCrumbs({ grade, book, chapter }, own) {
  const parts = [grade, book, chapter].filter(Boolean);
  const above = (own ? parts.slice(0, parts.indexOf(own)) : parts)
    .filter((part) => part !== grade || grade.title !== book.title);
  return above.length > 0 && html("p", { class: "note crumbs" }, between(" › ", above.map((part) => partLink(part))));
}

function drawPart() {
  const { graph, part } = view;
  const ticked = tickedItems();
  const done = new Set(ticked);
  const isKnown = part.resources.every((resource) => done.has(resource));
  const books = graph.books.filter(({ stage }) => part.kind === "grade" && stage === part.stage);
  const contents = books.length > 1 ? books : (books[0] ?? part).chapters;
  const teaches = (part.teaches ?? []).map((number) => graph.items[number]);
  return [
    html("div", { class: "heading row" },
      html("div", {},
        drawCrumbs(part.resources[0], part),
        heading(part.title)),
      html("div", { class: "actions" },
        html("label", { class: "choice" }, tickBox([part], `this ${part.kind}`, isKnown, "part"), `I know this ${part.kind}`),
        knownButton(), handOutButtons())),
    html("div", { class: "columns" },
      part.earlier ? drawAssumptions(part, knownItems(graph, ticked, "concept")) : drawWithheld(part.title),
      html("div", { class: "stack" },
        teaches.length > 0
          && html("section", { id: "taught", class: "card" }, html("h2", {}, "What it teaches"), drawChips("taught", teaches)),
        html("section", { id: "contents", class: "card" },
          html("h2", {}, "Contents"),
          html("ul", { class: "contents" }, longList("contents", contents.length ? contents : part.resources, FIRST_CHAPTERS,
            (each) => html("li", {}, contents.length ? partLink(each) : contentsLink(each, "contents"))))))),
  ];
}

// The server has ranked the concepts. What the student knows is taken off here, since only her browser has that.
function earlierSteps(graph, part) {
  return part.earlier.map(([concept, resource, reason]) => {
    const item = graph.items[concept];
    return { item, reason, lesson: item.lessons.find((lesson) => lesson.resource.number === resource) };
  });
}

function drawAssumptions(part, known) {
  const { graph } = view;
  const isVideo = part.resources.every(({ lessons }) => lessons[0]?.isVideo);
  const readings = [...byResource(stillShown(earlierSteps(graph, part), known)).values()].map(asReading);
  const shown = view.expanded.has("earlier") ? readings : readings.slice(0, FIRST_READINGS);
  const left = shown.flatMap(({ steps }) => steps).filter(({ item }) => !known.has(item));
  const minutes = totalMinutes(left.map(({ lesson }) => lesson));
  const items = (numbers) => numbers.map((number) => graph.items[number]).filter((item) => !known.has(item));
  const drawRow = (reading) => {
    const { shelf } = reading.lesson.resource;
    return drawReading(reading, known, between(" · ", [shelf !== part.resources[0].shelf && shelf, reading.steps[0].reason]));
  };
  const none = part.earlier.length ? "You know all that it needs." : "It needs nothing that is taught earlier.";
  return html("section", { id: "assumptions", class: "card" },
    html("div", { class: "row" },
      html("h2", {}, `${isVideo ? "Watch" : "Read"} these first`),
      minutes > 0 && html("strong", { class: "total" }, duration(minutes))),
    html("p", { class: "note" }, readings.length ? "The most needed come first." : none),
    html("ol", { class: "steps" }, longList("earlier", readings, FIRST_READINGS, drawRow)),
    drawNames("untaught", "It also needs these, which nothing before it teaches", items(part.untaught)),
    drawNames("part-assumed", "Assumed to be known", items(part.assumed)),
    drawStatus(part.status));
}
