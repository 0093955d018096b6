// Holds what is on show. The address names the item, so that links and the Back button work.

const catalogue = [...document.querySelectorAll("script.about")].map((_, place) => embedded("about", place));
const loaded = new Map();
const view = { graph: null, item: null, edge: null, steps: 2, expanded: new Set(), knownBefore: null, opener: null };

const actions = {
  open(item) {
    showTab("graph");
    go({ collection: view.graph.collection, level: view.graph.level, item: item.name });
  },
  tick(item) {
    if (!view.graph.ticked.delete(item)) view.graph.ticked.add(item);
    draw();
  },
  clearTicks() {
    view.graph.ticked.clear();
    draw();
    document.querySelector(".steps input").focus();
  },
  expand(name) {
    view.expanded.add(name);
    draw();
    document.querySelector(`.${name} li:nth-child(${FIRST_ROWS + 1}) button`).focus();
  },
  explain(edge) {
    view.edge = edge;
    view.opener = document.activeElement?.dataset.key;
    draw();
    byId("evidence").focus();
  },
  closeEvidence() {
    view.edge = null;
    draw();
    document.querySelector(`[data-key="${view.opener}"]`)?.focus();
  },
};

function go(address) {
  location.hash = new URLSearchParams(address);
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const inCollection = ([collection]) => collection === address.get("collection");
  const exact = catalogue.findIndex((entry) => inCollection(entry) && entry[1] === address.get("level"));
  const place = exact >= 0 ? exact : Math.max(0, catalogue.findIndex(inCollection));
  if (!loaded.has(place)) loaded.set(place, loadGraph(place));
  const graph = loaded.get(place);
  if (graph !== view.graph) showGraph(graph);
  view.item = graph.items.find((item) => item.name === address.get("item")) ?? openingItem(graph);
  view.knownBefore = withPrerequisites(graph.ticked);
  view.edge = null;
  view.expanded.clear();
  draw();
  document.querySelector("aside").scrollTo(0, 0);
  document.querySelector(".box.centre").scrollIntoView({ block: "nearest", inline: "center" });
}

function showGraph(graph) {
  view.graph = graph;
  const levels = catalogue.filter(([collection]) => collection === graph.collection).map(([, level]) => level);
  const names = { concept: "Concepts", resource: "Resources" };
  fill(byId("level"), levels.map((level) => html("option", { value: level }, names[level])));
  byId("level").value = graph.level;
  byId("collection").value = graph.collection;
  byId("search").placeholder = `Search ${counted(graph.items.length, graph.level)}`;
  const predicted = graph.edges.filter((edge) => !edge.isGiven).length.toLocaleString("en");
  fill(byId("counts"), `${counted(graph.edges.length, "edge")}, of which ${predicted} predicted`);
  drawQuality(graph);
}

function draw() {
  const path = learningPath(view.graph, view.item);
  keepingFocus(() => {
    fill(byId("title"), view.item.title);
    fill(byId("summary"), view.item.summary);
    drawPicture(view, path.known, actions);
    drawEvidence(view, actions);
    drawPath(view, path, actions);
    drawNeighbours(view, actions);
  });
}

function showTab(shown) {
  for (const tab of ["graph", "quality"]) {
    byId(tab).hidden = tab !== shown;
    byId(`show-${tab}`).setAttribute("aria-pressed", tab === shown);
  }
  draw();
}

function start() {
  const collections = [...new Set(catalogue.map(([collection]) => collection))];
  fill(byId("collection"), collections.map((name) => html("option", { value: name }, name)));
  for (const id of ["collection", "level"]) {
    byId(id).addEventListener("change", () => go({ collection: byId("collection").value, level: byId("level").value }));
  }
  for (const tab of ["graph", "quality"]) byId(`show-${tab}`).addEventListener("click", () => showTab(tab));
  byId("steps").addEventListener("change", (event) => {
    view.steps = Number(event.target.value);
    draw();
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && view.edge && actions.closeEvidence());
  window.addEventListener("hashchange", followAddress);
  window.addEventListener("resize", draw);
  startSearch(() => view.graph, actions.open);
  followAddress();
}

if (catalogue.length) start();
else for (const part of document.querySelectorAll("header, main")) part.hidden = part.id !== "empty";
