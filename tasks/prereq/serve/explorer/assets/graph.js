// One collection at one level. Items are numbered in learning order, so every edge runs to a higher number.

const BEFORE = { edges: "needs", end: "from", sign: -1 };
const AFTER = { edges: "leadsTo", end: "to", sign: 1 };

// Parsed on first use, so that a page with many large collections opens as fast as a page with one.
const embedded = (kind, place) => JSON.parse(document.querySelectorAll(`script.${kind}`)[place].textContent);

function loadGraph(place) {
  const [collection, level] = embedded("about", place);
  const data = embedded("data", place);
  const items = data.items.map(([name, title, summary, aliases, resource, lesson, where, minutes], id) => (
    { id, name, title, summary, aliases, resource, lesson, where, minutes, needs: [], leadsTo: [] }
  ));
  // A video and a section may share a title, and only their names tell them apart.
  for (const namesakes of Map.groupBy(items, (item) => item.title).values()) {
    if (namesakes.length > 1) for (const item of namesakes) item.title = `${item.title} [${item.name}]`;
  }
  const edges = data.edges.map(([from, to, score, isGiven], id) => (
    { id, from: items[from], to: items[to], score, isGiven }
  ));
  for (const edge of edges) {
    edge.to.needs.push(edge);
    edge.from.leadsTo.push(edge);
  }
  let reasons;
  const reasonsFor = (edge) => (reasons ??= embedded("reasons", place))[edge.id];
  return { ...data, collection, level, items, edges, reasonsFor, ticked: new Set() };
}

function withPrerequisites(items) {
  const reached = new Set(items);
  for (const item of reached) for (const edge of item.needs) reached.add(edge.from);
  return reached;
}

// The same path as the warehouse's learning_path macro gives.
function learningPath(graph, target) {
  const known = withPrerequisites(graph.ticked);
  const all = [...withPrerequisites([target])].sort((a, b) => a.id - b.id);
  const steps = all.filter((item) => item === target || !known.has(item));
  const lengths = new Map(steps.map((item) => [item.resource, item.minutes ?? 0]));
  return { all, steps, known, minutes: [...lengths.values()].reduce((sum, minutes) => sum + minutes, 0) };
}

// The page opens on an item that has something to show on both sides.
function openingItem(graph) {
  const interest = (item) => (Math.min(item.needs.length, 3) + 0.1) * (Math.min(item.leadsTo.length, 3) + 0.1);
  return graph.items.reduce((best, item) => (interest(item) >= interest(best) ? item : best));
}
