// The rows of a path: a step, whose background unfolds beneath it, and a reading, which serves several steps.

const FIRST_STEPS = 100;

const whyButton = (pair, place) => button("Why?", () => explain(pair), {
  "data-key": `${place}:${pair.from.id}${pair.to.id}`, "aria-label": `Why? ${pair.from.label} before ${pair.to.label}`,
});

function drawStepLesson(item, lesson) {
  const lack = item.lessons.length ? "Taught only in a later grade" : "No lesson teaches this";
  return lesson ? drawLesson(lesson, item) : view.graph.books.length > 0 && html("small", { class: "lesson" }, lack);
}

// A step may be under several others, so each of its rows is named by the `trail` that leads there.
function drawSteps(dependent, path, trail) {
  const edges = dependent.allNeeds.toSorted((a, b) => a.from.number - b.from.number);
  return html("ul", { class: "steps" }, longList(`steps-${trail}`, edges, FIRST_STEPS, (edge) =>
    drawStep(edge, path, `${trail}-${edge.from.number}`)));
}

function drawStep(edge, path, trail) {
  const item = edge.from;
  const isKnown = path.known.has(item);
  const left = item.allNeeds.filter(({ from }) => !path.known.has(from)).length;
  const isOpen = view.expanded.has(trail);
  return html("li", { class: isKnown ? "step done" : "step" },
    html("label", { class: "tick" }, tickBox([item], item.label, isKnown, trail)),
    html("div", { class: "name" }, itemLink(item, `step${trail}`)),
    html("div", { class: "tools" },
      whyButton(edge, "why"),
      session.canEdit && editButton("Remove", item, () => removeStep(item, view.item))),
    drawStepLesson(item, bestLesson(item, view.grade)),
    (left > 0 || isOpen) && html("div", { class: "background" },
      foldButton(trail, left ? `Builds on ${left} more` : "Builds on what you know", `What ${item.label} builds on`),
      isOpen && drawSteps(item, path, trail)));
}

const drawGoal = ({ item, lesson }, known) => html("div", { class: "step goal" },
  html("label", { class: "tick" }, tickBox([item], item.label, known.has(item), "goal")),
  html("div", { class: "name" }, html("strong", {}, item.label)),
  drawStepLesson(item, lesson));

// `more` is a line of its own, such as the reading's reason.
function drawReading({ steps, lesson, minutes }, known, more) {
  const items = steps.map(({ item }) => item);
  const subject = lesson?.resource ?? items[0];
  const isKnown = items.every((item) => known.has(item));
  // Each concept has its own passage of a video.
  const hasPassages = lesson?.isVideo && subject !== items[0];
  const named = (step) => [
    itemLink(step.item, "for"), hasPassages && step.lesson.pages && [" (", lessonLink(step.lesson, step.lesson.pages), ")"],
  ];
  const where = lesson && !hasPassages && (lesson.pages ?? (lessonUrl(lesson) && "Open"));
  return html("li", { class: isKnown ? "step reading done" : "step reading" },
    html("label", { class: "tick" }, tickBox(items, items.map(({ label }) => label).join(", "), isKnown, subject.id)),
    html("div", { class: "name" },
      titleLink(subject, "reading"),
      lesson && html("small", { class: "where" }, between(" · ", [where && lessonLink(lesson, where), drawMinutes(minutes)]))),
    more && html("small", { class: "lesson" }, more),
    subject !== items[0] && html("small", { class: "lesson" }, "For ", between(", ", steps.map(named))),
    !lesson && drawStepLesson(subject));
}

// Rows that a tick crosses out stay until another page is opened, so that nothing moves under the pointer.
function stillShown(steps, known) {
  view.knownBefore ??= new Set([...known].map(({ id }) => id));
  return steps.filter(({ item }) => item === view.item || !known.has(item) || !view.knownBefore.has(item.id));
}

const drawNames = (id, lead, items) => items.length > 0
  && html("p", { id, class: "note" }, `${lead}: `, between(", ", items.map((item) => itemLink(item, id))), ".");

const drawStatus = (status) => html("p", { id: "status", class: `status ${status}` }, ABOUT.statuses[status]);

const drawWithheld = (title) => html("section", { id: "path", class: "card" },
  html("h2", {}, "Not approved yet"),
  html("p", {}, `No teacher has yet approved all that comes before “${title}”. Your link shows only approved paths.`));
