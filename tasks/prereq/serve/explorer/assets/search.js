// The search box, with its list of matches.

const MOST_MATCHES = 12;

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase().trim();

function findItems(graph, text) {
  const query = fold(text);
  const words = query.split(/\s+/);
  const found = [];
  for (const item of graph.items) {
    item.spellings ??= [item.title, item.name, ...item.aliases].map(fold);
    const matching = item.spellings.filter((spelling) => words.every((word) => spelling.includes(word)));
    if (!matching.length) continue;
    const rank = matching.includes(query) ? 0 : matching.some((spelling) => spelling.startsWith(query)) ? 1 : 2;
    found.push({ item, rank });
  }
  found.sort((a, b) => a.rank - b.rank || a.item.title.length - b.item.title.length);
  return found.map(({ item }) => item);
}

function startSearch(currentGraph, open) {
  const input = byId("search");
  const list = byId("matches");
  let found = [];
  let active = 0;

  function show(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    input.setAttribute("aria-activedescendant", isOpen && found.length ? `match-${active}` : "");
    const more = found.length - MOST_MATCHES;
    fill(list,
      found.slice(0, MOST_MATCHES).map((item, place) => html("li", {
        id: `match-${place}`, role: "option", "aria-selected": place === active, onmousedown: () => choose(item),
      }, html("span", {}, item.title), item.name !== item.title && html("small", {}, item.name))),
      more > 0 && html("li", { class: "note", role: "presentation" }, `and ${more.toLocaleString("en")} more`),
      !found.length && html("li", { class: "note", role: "presentation" }, "Nothing matches"));
  }

  function search() {
    found = findItems(currentGraph(), input.value);
    active = 0;
    show(true);
  }

  function choose(item) {
    input.value = "";
    show(false);
    open(item);
  }

  input.addEventListener("input", search);
  input.addEventListener("click", search);
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const size = Math.min(found.length, MOST_MATCHES);
    if (move) {
      event.preventDefault();
      if (list.hidden || !size) return search();
      active = (active + move + size) % size;
      show(true);
    } else if (event.key === "Enter" && !list.hidden && size) choose(found[active]);
    else if (event.key === "Escape") show(false);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input) return;
    event.preventDefault();
    input.focus();
  });
}
