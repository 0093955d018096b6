// What the student knows. It stays in her browser, and is never sent to the server.
// A tick is an item's id or a part's name, alone or after "up to ".

const UP_TO = "up to ";

// A browser that is set to keep nothing refuses even to read. Its ticks then last as long as the page.
const unkept = new Map();
const ticksKey = () => `prereq ticks ${view.graph.collection}`;

function readTicks() {
  try {
    return new Set(unkept.get(ticksKey()) ?? JSON.parse(localStorage.getItem(ticksKey())));
  } catch {
    return new Set();
  }
}

function keepTicks(ticks) {
  try {
    localStorage.setItem(ticksKey(), JSON.stringify([...ticks]));
  } catch {
    unkept.set(ticksKey(), ticks);
  }
}

// A tick follows a concept that is merged into another. One on what has left the collection means nothing.
function meaningOf(graph, tick) {
  const name = tick.startsWith(UP_TO) ? tick.slice(UP_TO.length) : tick;
  const item = graph.byId.get(name) ?? graph.byOldName.get(name);
  const part = item ? { title: item.label, resources: [item] } : graph.parts.get(name);
  if (!part) return null;
  const [first] = part.resources;
  const earlier = (name !== tick || part.kind === "grade") && first.book ? resourcesBefore(graph, first) : [];
  const label = name === tick ? partLabel(part) : `Everything up to ${partLabel(part)}`;
  return { tick, label, subject: name === tick && (item ?? part), items: [...earlier, ...part.resources] };
}

const liveTicks = () => [...readTicks()].map((tick) => meaningOf(view.graph, tick)).filter(Boolean);
const tickedItems = () => view.ticks.flatMap(({ items }) => items);
const isTicked = (thing) => view.ticks.some(({ subject }) => subject === thing);

function setTicks(things, isKnown) {
  const ticks = readTicks();
  for (const { tick, subject } of view.ticks) if (things.includes(subject)) ticks.delete(tick);
  if (isKnown) for (const thing of things) ticks.add(thing.id ?? thing.name);
  keepTicks(ticks);
  drawPage();
}

function tickBox(things, label, isKnown, key) {
  const isImplied = isKnown && !things.some(isTicked);
  return html("input", {
    type: "checkbox",
    "data-key": `tick:${key}`,
    "aria-label": `I know ${label}`,
    title: isImplied ? "It follows from something else that you know" : `I know ${label}`,
    checked: isKnown ? "" : null,
    disabled: isImplied ? "" : null,
    onchange: (event) => setTicks(things, event.target.checked),
  });
}

const knownButton = () => button(`What I know${view.ticks.length ? ` (${view.ticks.length})` : ""}`, askWhatIsKnown,
  { class: "outline", "data-key": "known" });

function askWhatIsKnown() {
  const { graph, ticks } = view;
  const option = (name, text) => html("option", { value: `${UP_TO}${name}` }, text);
  const stops = (book) => (book.chapters.length
    ? book.chapters.map(({ name, title }) => option(name, title))
    : book.resources.map((resource) => option(resource.id, numbered(resource, resource.label))));
  const grades = [...graph.parts.values()].filter(({ kind }) => kind === "grade");
  const keep = (kept) => {
    keepTicks(kept);
    view.knownBefore = null;
    drawPage();
  };
  const clear = () => {
    byId("dialog").close();
    keep([]);
  };
  openDialog("What I know", [
    graph.books.length > 0 && html("label", { class: "field" }, "I have done everything up to the end of",
      html("select", { name: "tick" },
        html("option", { value: "" }, "Choose…"),
        grades.map(({ name, title }) => option(name, title)),
        graph.books.map((book) => html("optgroup", { label: partLabel(book) }, stops(book))))),
    ticks.length > 0 && [
      html("div", { class: "row" }, html("h3", {}, "Ticked"), button("Clear ticks", clear)),
      html("div", { class: "choices" }, ticks.map(({ tick, label }) => html("label", { class: "choice" },
        html("input", { type: "checkbox", name: "tick", value: tick, checked: "" }), html("span", {}, label)))),
    ],
    html("p", { class: "note" }, "Paths leave out what you know, and all that it builds on. Ticks stay in this browser."),
  ], { submit: "Done", onsubmit: (form) => keep(new Set(form.getAll("tick").filter(Boolean))) });
}
