// The side panel: an edge's evidence, the learning path, and the item's direct edges.

const FIRST_ROWS = 100;
const REASON_NAMES = {
  review: "Review", label: "Label", model: "Model", description: "Description", passage: "Passage", name: "Name",
  order: "Order", clicks: "Wikipedia clicks", similar: "Other labels",
};

const originTag = (edge) =>
  html("span", { class: edge.isGiven ? "tag" : "tag predicted" }, edge.isGiven ? "given" : edge.score.toFixed(2));

const itemLink = (item, place, actions) =>
  html("button", { class: "link", "data-key": `${place}-${item.id}`, onclick: () => actions.open(item) }, item.title);

// Draws the first rows of a long list, and the rest on request.
function longList(tag, name, entries, view, actions, drawRow) {
  const shown = view.expanded.has(name) ? entries : entries.slice(0, FIRST_ROWS);
  return [
    html(tag, { class: name }, shown.map(drawRow)),
    shown.length < entries.length && html("button", { class: "plain", onclick: () => actions.expand(name) },
      `Show all ${entries.length.toLocaleString("en")}`),
  ];
}

function drawEvidence({ graph, edge }, actions) {
  const section = byId("evidence");
  section.hidden = !edge;
  if (!edge) return;
  fill(section,
    html("div", { class: "row" },
      html("h2", {}, "Why this edge"),
      html("button", { class: "plain", "data-key": "close", onclick: actions.closeEvidence }, "Close")),
    html("p", { class: "pair" }, html("span", {}, edge.from.title), " → ", html("span", {}, edge.to.title)),
    html("dl", {}, graph.reasonsFor(edge).map(([kind, reason]) => [
      html("dt", {}, REASON_NAMES[kind]), html("dd", {}, reason),
    ])));
}

function drawPath(view, path, actions) {
  const { graph, item: target } = view;
  const numbers = new Map(path.steps.map((item, place) => [item, place + 1]));
  // Rows that a tick crosses out stay until another item is opened, so that nothing moves under the pointer.
  const rows = path.all.filter((item) => numbers.has(item) || graph.ticked.has(item) || !view.knownBefore.has(item));
  const skipped = path.all.length - path.steps.length;
  const advice = target.needs.length ? "Tick what you already know." : "The graph has no prerequisite for this.";
  const total = [counted(path.steps.length, "step"), path.minutes > 0 && duration(path.minutes)].filter(Boolean);
  fill(byId("path"),
    html("div", { class: "row" }, html("h2", {}, "Learning path"), html("strong", { id: "total" }, total.join(" · "))),
    html("p", { class: "note row" },
      skipped > 0 ? `What you know saves ${counted(skipped, "step")}.` : advice,
      graph.ticked.size > 0 && html("button", { class: "plain", onclick: actions.clearTicks }, "Clear ticks")),
    longList("ol", "steps", rows, view, actions, (item) => drawStep(item, numbers.get(item), view, actions)));
}

function drawStep(item, number, view, actions) {
  const lesson = [view.graph.level === "concept" && item.lesson, item.where].filter(Boolean);
  const isTicked = view.graph.ticked.has(item);
  return html("li", { class: !number ? "done" : item === view.item ? "goal" : "" },
    html("input", {
      type: "checkbox",
      "data-key": `tick-${item.id}`,
      "aria-label": `I know ${item.title}`,
      checked: isTicked || !number ? "" : null,
      disabled: !isTicked && !number ? "" : null,
      onchange: () => actions.tick(item),
    }),
    html("span", { class: "number" }, number ? `${number}` : ""),
    html("div", {}, itemLink(item, "step", actions), lesson.length && html("small", {}, lesson.join(" · "))),
    number && item.minutes && html("small", { class: "minutes" }, duration(item.minutes)));
}

function drawNeighbours(view, actions) {
  const group = (title, side) => {
    const edges = view.item[side.edges];
    return edges.length > 0 && [
      html("h2", {}, title),
      longList("ul", side.edges, edges, view, actions, (edge) => html("li", {},
        itemLink(edge[side.end], "near", actions),
        originTag(edge),
        html("button", {
          class: "plain",
          "data-key": `why-${edge.id}`,
          "aria-label": `Evidence for ${edge[side.end].title}`,
          onclick: () => actions.explain(edge),
        }, "Why?"))),
    ];
  };
  fill(byId("neighbours"), group("Needs directly", BEFORE), group("Leads directly to", AFTER));
}
