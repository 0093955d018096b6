// Holds what is on show, and draws the page again when that changes.

const POLL_SECONDS = 5;

const TABS = {
  overview: { name: () => "Overview", isOffered: () => true, draw: drawOverview },
  path: { name: () => "Path", isOffered: () => Boolean(view.item || view.part || view.missing), draw: drawItem },
  search: { name: () => "Search", isOffered: () => ABOUT.isServed && Boolean(view.question), draw: drawAnswers },
  review: { name: () => "Review", isOffered: () => session.canEdit, draw: drawReview },
  history: {
    name: () => `History${view.graph.pending ? ` (${view.graph.pending})` : ""}`,
    isOffered: () => session.canEdit,
    draw: drawHistory,
  },
  chat: { name: () => "Ask a model", isOffered: () => session.canEdit, draw: drawChat },
  quality: { name: () => "Model quality", isOffered: () => !view.graph.isApprovedOnly, draw: drawQuality },
};

const graphs = new Map();
// `knownBefore` holds ids, since the graph is replaced at each change. `readAddress` adds the rest.
const view = { graph: null, collections: [], ticks: [], knownBefore: null, expanded: new Set(), page: null };
let latestLoad = 0;

async function followAddress() {
  const hasToken = ABOUT.isServed && address().token;
  if (hasToken) await resumeSession();
  if (view.graph && !hasToken && address().collection === view.graph.collection) show();
  else await refresh(true).catch(drawFailure);
}

// Brings the graph that the address names up to date, and shows it if it has changed.
async function refresh(always = false) {
  const load = ++latestLoad;
  const collections = await source.collections();
  const wanted = address().collection ?? collections[0];
  const collection =
    collections.find((name) => name === wanted) ?? collections.find((name) => fold(name) === fold(wanted));
  const graph = collection && await source.graph(collection, graphs.get(collection));
  if (load !== latestLoad) return;
  view.collections = collections;
  if (!wanted) return drawNoGraph("This release has no concepts or resources");
  if (!graph) return drawNoGraph(`There is no collection “${wanted}”`);
  if (graph === view.graph && !always) return;
  graphs.set(collection, graph);
  view.graph = graph;
  show();
}

function show() {
  readAddress();
  const page = [view.graph.collection, view.tab, view.item?.id, view.part?.name, view.question].join();
  if (page === view.page) return drawPage();
  view.page = page;
  view.expanded.clear();
  view.knownBefore = null;
  drawPage();
  window.scrollTo(0, 0);
  if (!byId("search").value) document.querySelector("h1").focus({ preventScroll: true });
}

// Follows new releases and other teachers' changes, but never while something is being typed or saved.
function poll() {
  const isTyping = document.activeElement.matches("main :is(input[type=text], textarea)");
  if (view.graph && !document.hidden && !byId("dialog").open && !isTyping && !isSaving) {
    refresh().catch((error) => error instanceof SignInNeeded && drawFailure(error));
  }
}

function drawPage() {
  const { graph, item, part, tab } = view;
  view.ticks = liveTicks();
  keepingFocus(() => {
    drawHeader();
    fill(byId("main"), TABS[tab].draw());
    drawEvidence();
  });
  fitPicture();
  byId("held").hidden = !graph.isHeld;
  fill(byId("release"), graph.release);
  const subject = tab === "path" ? item?.label ?? part?.title ?? "Not found" : TABS[tab].name();
  document.title = [tab !== "overview" && subject, graph.collection, "prereq"].filter(Boolean).join(" · ");
}

function drawHeader() {
  const { graph, collections } = view;
  byId("collection").hidden = collections.length < 2;
  byId("finder").hidden = !graph;
  fill(byId("collection"), collections.map((name) => html("option", { value: name }, name))).value = graph?.collection;
  const offered = graph ? Object.entries(TABS).filter(([, { isOffered }]) => isOffered()) : [];
  fill(byId("tabs"), offered.map(([tab, { name }]) => html("a", {
    href: ["path", "search"].includes(tab) ? link({ ...address(), tab: null }) : linkTo(view.item, tab),
    "aria-current": tab === view.tab ? "page" : null,
    "data-key": `tab:${tab}`,
  }, name())));
  drawAccount();
}

function drawNoGraph(title, ...more) {
  view.graph = view.page = null;
  drawHeader();
  const links =
    view.collections.map((collection) => html("li", {}, html("a", { href: link({ collection }) }, collection)));
  fill(byId("main"), html("div", { class: "heading" }, heading(title), html("ul", { class: "chips" }, links), more));
  byId("evidence").hidden = byId("held").hidden = true;
  document.title = `${title} · prereq`;
}

function drawFailure(error) {
  if (!(error instanceof SignInNeeded)) return drawNoGraph(error.message);
  view.collections = [];
  return drawNoGraph("Sign in to see this graph", button("Sign in", askToSignIn, { class: "solid" }));
}

function onKey(event) {
  if (byId("dialog").open || event.target.matches("input[type=text], textarea")) return;
  if (event.key === "Escape" && view.pair) closeEvidence();
  else if (event.key === "/" || (event.key === "z" && (event.ctrlKey || event.metaKey) && session.canEdit)) {
    event.preventDefault();
    if (event.key === "/") byId("search").focus();
    else if (!event.repeat) undo();
  } else if (view.tab === "review") pressShortcut(event);
}

function setPrinting(isPrinting) {
  view.isPrinting = isPrinting;
  if (view.graph && view.tab === "path") drawPage();
}

async function start() {
  drawFinder();
  byId("collection").addEventListener("change", (event) => go(link({ collection: event.target.value })));
  document.addEventListener("keydown", onKey);
  window.addEventListener("hashchange", followAddress);
  window.addEventListener("resize", fitPicture);
  window.addEventListener("storage", ({ key }) => view.tab === "path" && view.graph && key === ticksKey() && drawPage());
  window.addEventListener("beforeprint", () => setPrinting(true));
  window.addEventListener("afterprint", () => setPrinting(false));
  // A page that Back takes from the browser's memory has not been past the server's login.
  window.addEventListener("pageshow", (event) => event.persisted && location.protocol !== "file:" && location.reload());
  if (ABOUT.isServed) {
    await resumeSession();
    setInterval(poll, 1000 * POLL_SECONDS);
  }
  await followAddress();
}

start();
