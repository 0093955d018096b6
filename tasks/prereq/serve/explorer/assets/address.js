// The address holds all that is on show, so that links, bookmarks and the Back button work.

const DEPTHS = [1, 2, 3, 5];
const USUAL_DEPTH = 1;

const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function link(parts) {
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => ![null, undefined, ""].includes(value)))}`;
}

// The id keeps a link good when the item is renamed. The name is there for people.
function linkTo(item, tab) {
  const { depth, grade } = address();
  return link({ collection: view.graph.collection, tab, item: item?.name, id: item?.id, depth, grade });
}

const itemLink = (item, place, text = item.label) =>
  html("a", { href: linkTo(item), "data-key": `${place}:${item.id}` }, numbered(item, text));

// For a row that gives the book and page, which tell namesakes apart.
const titleLink = (item, place) => itemLink(item, place, item.title);

function go(hash) {
  if (hash !== location.hash) history.pushState(null, "", hash);
  return followAddress();
}

// For a change of detail, which Back should not have to step through.
function amendAddress(changes) {
  history.replaceState(null, "", link({ ...address(), ...changes }));
  readAddress();
}

// An id that is gone never falls back on the name, which may mean something else by now.
function readAddress() {
  const { graph } = view;
  const { item, id, level, tab, depth, grade, edge, path, part, q } = address();
  const wanted = id ?? item;
  const found = wanted ? matchingItems(graph, wanted, level) : [];
  const ends = (edge?.split(" ") ?? []).map((end) => graph.byId.get(end));
  view.item = found.length === 1 ? found[0] : null;
  view.part = (!wanted && graph.parts.get(part)) || null;
  view.question = q;
  view.missing = (wanted || part) && !view.item && !view.part ? { name: item ?? part, rivals: found } : null;
  const usualTab = wanted || part ? "path" : q ? "search" : "overview";
  view.tab = Object.hasOwn(TABS, tab ?? "") && TABS[tab].isOffered() ? tab : usualTab;
  view.reviewedPath = (view.tab === "review" && graph.byId.get(path)) || null;
  view.depth = DEPTHS.includes(Number(depth)) ? Number(depth) : USUAL_DEPTH;
  view.grade = /^\d+(\.\d+)?$/.test(grade ?? "") ? Number(grade) : null;
  view.pair = view.tab === "path" && ends.length === 2 && ends.every(Boolean) ? { from: ends[0], to: ends[1] } : null;
}
