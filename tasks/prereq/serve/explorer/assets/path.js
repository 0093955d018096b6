// The learning path: first what the target directly needs, and on request all that there is to read.

// `saidStatus` is one that the page has already.
function drawPath(path, saidStatus) {
  const target = view.item;
  const open = path.all.map(({ item }) => item).filter((item) => !isSettled(item));
  const [title, none] = target.level === "concept"
    ? ["Learn these first", "Nothing comes first"]
    : ["Whole lessons that come first", "No whole lesson comes first"];
  return html("section", { id: "path", class: "card", "aria-label": "Learning path" },
    html("div", { class: "row" },
      html("h2", {}, target.allNeeds.length ? title : none),
      drawGradeChoice()),
    html("p", { class: "note advice" }, advice(path)),
    drawSteps(target, path, "key"),
    target.allNeeds.length > 0 && html("h3", {}, "Then"),
    drawGoal(path.steps.at(-1), path.known),
    path.earlier.length > 0 && [
      html("h3", {}, "Earlier lessons on this"),
      html("ul", { class: "earlier" }, path.earlier.map((lesson) => html("li", {}, drawLesson(lesson, target)))),
    ],
    drawNames("assumed", "Assumed to be known", path.assumed),
    path.status !== saidStatus && drawStatus(path.status),
    session.canEdit && html("div", { class: "actions" },
      html("a", { class: "solid", href: reviewLink(open.at(-1) ?? target, target) }, "Review this path"),
      button("Add a missing step", () => askForStep(target), { class: "outline", "data-key": "add" })));
}

function advice({ all, steps }) {
  const { isAssumed, status, allNeeds } = view.item;
  if (isAssumed) return "Learners are assumed to know this.";
  if (!allNeeds.length) return status === "approved" ? "You can start here." : "No prerequisite of this is known.";
  if (steps.length === 1) return "You know all that it needs.";
  const saved = all.length - steps.length;
  return saved ? `What you know saves ${counted(saved, "step")}.` : "Tick what you already know.";
}

function drawGradeChoice() {
  const stages = new Set([...view.graph.books.map(({ stage }) => stage), view.grade].filter((stage) => stage !== null));
  const setGrade = (event) => {
    amendAddress({ grade: event.target.value });
    drawPage();
  };
  return stages.size > 0 && html("select", { "aria-label": "Grade", "data-key": "grade", onchange: setGrade },
    html("option", { value: "" }, "Any grade"),
    [...stages].sort((a, b) => a - b).map((stage) =>
      html("option", { value: stage, selected: stage === view.grade ? "" : null }, stageName(stage))));
}

function drawReadingList(path) {
  const steps = stillShown(path.all, path.known);
  const total = [counted(path.steps.length, "step"), path.minutes > 0 && duration(path.minutes)];
  const untimed = path.steps.filter(({ lesson }) => (lesson?.minutes ?? null) === null).length;
  const isOpen = view.expanded.has("readings") || view.isPrinting;
  return path.all.length > 1 && html("section", { id: "readings", class: "card" },
    html("div", { class: "row" },
      html("h2", {}, foldButton("readings", "The whole path, in order")),
      html("strong", { id: "total" }, between(" · ", total))),
    isOpen && [
      drawShelves(inReadingOrder(steps), path.known),
      path.minutes > 0 && untimed > 0
        && html("p", { class: "note" }, `The time leaves out ${counted(untimed, "step")} with no timed lesson.`),
    ]);
}

// A book's title stands over each run of readings from it.
function drawShelves(readings, known) {
  let shelf = null;
  return html("ol", { class: "steps" }, readings.map((reading) => {
    const before = shelf;
    shelf = reading.lesson?.resource.shelf ?? shelf;
    return [shelf !== before && html("li", { class: "shelf" }, html("h3", {}, shelf)), drawReading(reading, known)];
  }));
}

// A student is shown guesses only where the path has nothing better.
function drawGuesses({ guesses }) {
  const drawGuess = (call) => {
    const lesson = bestLesson(call.from, view.grade);
    return html("li", {},
      html("div", { class: "name" }, itemLink(call.from, "guess"),
        session.canEdit && html("span", { class: "tag" }, `probability ${call.score.toFixed(2)}`)),
      html("div", { class: "tools" },
        whyButton(call, "why-guess"),
        session.canEdit && [editButton("Add", call.from, () => confirmLink(call)),
          editButton("Dismiss", call.from, () => denyLink(call))]),
      lesson && drawLesson(lesson, call.from));
  };
  return guesses.length > 0 && (session.canEdit || !view.item.listed.length)
    && html("section", { id: "guesses", class: "card" },
      html("h2", {}, "Perhaps also needed first"),
      html("ul", { class: "guesses" }, guesses.map(drawGuess)));
}
