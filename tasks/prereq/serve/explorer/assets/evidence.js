// The panel that says why one item comes before another: each edge of the surest chain, with its evidence.

const SOURCES = {
  review: "Review", label: "Label", model: "Prediction", description: "Description", passage: "Passage", name: "Name",
  order: "Order", clicks: "Wikipedia clicks", similar: "Other labels",
  curriculum: "Reference curriculum, model-written", language_model: "Language model",
};
const FIRST_LINKS = 12;

const drawReasons = (evidence) =>
  html("dl", { class: "reasons" },
    evidence.map(({ kind, reason }) => [html("dt", {}, SOURCES[kind] ?? kind), html("dd", {}, reason)]));

function explain({ from, to }) {
  view.opener = document.activeElement?.dataset.key;
  amendAddress({ edge: `${from.id} ${to.id}` });
  drawPage();
  byId("evidence").focus({ preventScroll: true });
}

function closeEvidence() {
  amendAddress({ edge: null });
  drawPage();
  byKey(view.opener)?.focus({ preventScroll: true });
}

function drawEvidence() {
  const { pair } = view;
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
