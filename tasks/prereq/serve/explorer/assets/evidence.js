// The panel that says why one item comes before another: each edge of the surest chain, with its evidence.

const SOURCES = {
  review: "Review", label: "Label", model: "Prediction", description: "Description", passage: "Passage", name: "Name",
  order: "Order", clicks: "Wikipedia clicks", similar: "Other labels",
  curriculum: "Reference curriculum, model-written", language_model: "Language model",
};
const FIRST_LINKS = 12;

const certaintyTag = (strength) => html("span", { class: `tag ${CERTAINTIES[strength]}` }, CERTAINTIES[strength]);

const drawReasons = (evidence) => html("dl", { class: "reasons" },
  evidence.map((each) => [html("dt", {}, SOURCES[each.kind] ?? each.kind), html("dd", {}, withCitation(each))]));

// The place that a reason names opens the book or the recording there.
function withCitation({ reason, cites }) {
  const lesson = cites?.place && asLesson(cites);
  const at = lesson?.resource ? reason.indexOf(lesson.place) : -1;
  if (at < 0) return reason;
  return [reason.slice(0, at), lessonLink(lesson, shortPlace(lesson) || "Open"), reason.slice(at + lesson.place.length)];
}

// Opening the panel is a step in the history, so that Back closes it.
function explain({ from, to }) {
  view.opener = document.activeElement?.dataset.key;
  const state = view.pair ? history.state : "evidence";
  history[view.pair ? "replaceState" : "pushState"](state, "", link({ ...address(), edge: `${from.id} ${to.id}` }));
  show();
  byId("evidence").focus({ preventScroll: true });
}

function closeEvidence() {
  if (history.state === "evidence") return history.back();
  amendAddress({ edge: null });
  return drawPage();
}

function drawEvidence() {
  const { pair } = view;
  if (!pair && !byId("evidence").hidden) byKey(view.opener)?.focus({ preventScroll: true });
  byId("evidence").hidden = !pair;
  if (!pair) return fill(byId("evidence"));
  const chain = chainBetween(pair.from, pair.to);
  const links = chain.length ? chain : pair.to.calls.filter(({ from }) => from === pair.from);
  fill(byId("evidence"),
    html("div", { class: "row" },
      html("h2", {}, `Why ${pair.from.label} ${chain.length ? "comes" : "may come"} before ${pair.to.label}`),
      button("Close", closeEvidence, { "data-key": "close" })),
    !links.length && html("p", {}, "No chain of edges joins them."),
    html("ol", {}, longList("links", links, FIRST_LINKS, drawLink)));
}

function drawLink(edge) {
  const reasons = html("div", { "aria-live": "polite" });
  const isEdge = edge.strength !== undefined;
  const bare = edge.strength === CONFIRMED
    ? "A reviewer confirmed it."
    : `The model gives it a probability of ${edge.score.toFixed(2)}.`;
  source.evidence(view.graph, edge).then(
    (evidence) => fill(reasons, evidence.length ? drawReasons(evidence) : html("p", {}, bare)),
    (error) => fill(reasons, html("p", { class: "error" }, error.message)));
  return html("li", {},
    html("div", { class: "name pair" },
      html("span", {}, `${edge.from.label} → ${edge.to.label}`),
      isEdge && certaintyTag(edge.strength)),
    reasons,
    session.canEdit && html("div", { class: "actions" },
      // Both buttons stay, so that the focus never slips from one onto the other.
      button("Right", once(() => edge.strength === CONFIRMED || confirmLink(edge)),
        { class: "outline", "data-key": `right:${edge.from.id}`, "aria-pressed": edge.strength === CONFIRMED }),
      button("Wrong", once(() => denyLink(edge)), { class: "outline", "data-key": `wrong-${edge.from.id}` })));
}
