// The learning path, with what else the target may need.

const FIRST_STEPS = 100;

const certaintyTag = (strength) => html("span", { class: `tag ${CERTAINTIES[strength]}` }, CERTAINTIES[strength]);

const whyButton = (pair, place) => button("Why?", () => explain(pair), {
  "data-key": `${place}:${pair.from.id}${pair.to.id}`, "aria-label": `Why? ${pair.from.label} before ${pair.to.label}`,
});

function drawPath(path) {
  const target = view.item;
  const numbers = new Map(path.steps.map((step, place) => [step, place + 1]));
  // Rows that a tick crosses out stay until another item is opened, so that nothing moves under the pointer.
  const isShown = (step) => numbers.has(step) || view.ticked.has(step.item.id) || !view.knownBefore.has(step.item.id);
  const total = [counted(path.steps.length, "step"), path.minutes > 0 && duration(path.minutes)].filter(Boolean);
  const open = path.all.map(({ item }) => item).filter((item) => !isSettled(item));
  const untimed = path.steps.filter(({ lesson }) => (lesson?.minutes ?? null) === null).length;
  return html("section", { id: "path", class: "card", "aria-label": "Learning path" },
    html("div", { class: "row" },
      html("div", { class: "name" },
        html("h2", {}, "Learning path"),
        !open.length && html("span", { id: "status", class: "tag confirmed" }, target.isAssumed ? "assumed" : "approved")),
      html("strong", { id: "total" }, total.join(" · "))),
    html("div", { class: "row note" }, drawAdvice(path), drawGradeChoice()),
    html("ol", { class: "steps" },
      longList("steps", path.all.filter(isShown), FIRST_STEPS, (step) => drawStep(step, numbers.get(step)))),
    path.minutes > 0 && untimed > 0
      && html("p", { class: "note" }, `The time leaves out ${counted(untimed, "step")} with no timed lesson.`),
    path.assumed.length > 0
      && html("p", { id: "assumed", class: "note" }, `Assumed to be known: ${path.assumed.map(({ label }) => label).join(", ")}.`),
    session.canEdit && html("div", { class: "actions" },
      html("a", { class: "solid", href: reviewLink(open.at(-1) ?? target, target) }, "Review this path"),
      button("Add a missing step", () => askForStep(target), { class: "outline", "data-key": "add" })),
    path.earlier.length > 0 && [
      html("h3", {}, "Earlier lessons on this"),
      html("ul", { class: "earlier" }, path.earlier.map((lesson) =>
        html("li", {}, html("span", { class: "tag" }, stageName(lesson.stage)), drawLesson(lesson, target)))),
    ],
    path.guesses.length > 0 && [
      html("h3", {}, "Perhaps also needed first"),
      html("ul", { class: "guesses" }, path.guesses.map(drawGuess)),
    ]);
}

function drawAdvice(path) {
  const saved = path.all.length - path.steps.length;
  const clearTicks = () => {
    view.ticked.clear();
    view.knownBefore.clear();
    drawPage();
  };
  const usual = view.item.needs.length ? "Tick what you already know. " : "The graph has no prerequisite for this. ";
  return html("span", {},
    saved > 0 ? `What you know saves ${counted(saved, "step")}. ` : usual,
    view.ticked.size > 0 && button("Clear ticks", clearTicks, { "data-key": "tick:none" }));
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

function drawStep({ item, strength, neededBy, lesson }, number) {
  const pair = { from: item, to: view.item };
  const isTicked = view.ticked.has(item.id);
  const tick = () => {
    if (!view.ticked.delete(item.id)) view.ticked.add(item.id);
    drawPage();
  };
  const noLesson = item.lessons.length ? "Taught only in a later grade" : "No lesson teaches this";
  return html("li", { class: !number ? "done" : neededBy ? "" : "goal" },
    html("label", { class: "tick" }, html("input", {
      type: "checkbox",
      "data-key": `tick:${item.id}`,
      "aria-label": `I know ${item.label}`,
      checked: isTicked || !number ? "" : null,
      disabled: !isTicked && !number ? "" : null,
      onchange: tick,
    })),
    html("span", { class: "number" }, number ? `${number}` : ""),
    html("div", { class: "name" },
      itemLink(item, "step"),
      neededBy && [certaintyTag(strength), neededBy !== view.item && html("small", {}, `for ${neededBy.label}`)]),
    neededBy && html("div", { class: "tools" },
      whyButton(pair, "why"),
      session.canEdit && editButton("Remove", item, () => removeStep(item, view.item))),
    lesson ? drawLesson(lesson, item) : view.graph.books.length > 0 && html("small", { class: "lesson" }, noLesson));
}

function drawGuess(call) {
  const lesson = bestLesson(call.from, view.grade);
  return html("li", {},
    html("div", { class: "name" }, itemLink(call.from, "guess"),
      html("span", { class: "tag" }, `probability ${call.score.toFixed(2)}`)),
    html("div", { class: "tools" },
      whyButton(call, "why-guess"),
      session.canEdit && [editButton("Add", call.from, () => confirmLink(call)),
        editButton("Dismiss", call.from, () => denyLink(call))]),
    lesson && drawLesson(lesson, call.from));
}
