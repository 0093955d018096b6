// The header's search box, and the page of what a question finds: its concepts, and the passages that explain it.

const LONGEST_QUESTION = 2000;

const questionLink = (q) => link({ collection: view.graph.collection, q });

// Names are found as they are typed. Only the server has the books' text.
function finderOptions(typed) {
  const { graph } = view;
  const parts = [...graph.parts.values()].filter((part) => isCalled(part, typed))
    .map((part) => ({ label: partLabel(part), note: `What this ${part.kind} assumes`, hash: linkToPart(part) }));
  const lectures = graph.items.filter(({ lecture }) => lecture?.toLowerCase() === typed.toLowerCase());
  const best = new Set([...matchingItems(graph, typed), ...lectures]);
  const others = searchItems(graph, typed).filter((item) => !best.has(item));
  const distinct = [...Map.groupBy(parts, ({ label }) => label).values()].map(([first]) => first);
  const options = [...[...best].map(asOption), ...distinct.slice(0, FIRST_ROWS), ...others.map(asOption)];
  const inText = { label: "Search the lessons for this", note: "Finds the passages that explain it", hash: questionLink(typed) };
  return ABOUT.isServed ? options.toSpliced(3, 0, inText) : options;
}

// By its title or number, with any words of its book's: "chapter 7", or "class 9 motion".
function isCalled({ kind, name, title, stage }, typed) {
  const own = new Set(wordsOf(`${kind} ${title}`));
  const around = new Set(wordsOf(stage === null ? name : `${name} grade class ${stage}`));
  const words = wordsOf(typed);
  const isInPlace = (word, place) => (words[place - 1] === "chapter" ? own.has(word) : own.has(word) || around.has(word));
  return words.some((word) => own.has(word)) && words.every(isInPlace);
}

function drawFinder() {
  const choose = ({ item, hash }) => go(hash ?? (view.tab === "review" ? reviewLink(item, null) : linkTo(item)));
  const label = ABOUT.isServed ? "Search, or paste a question" : "Search";
  fill(byId("finder"), picker({ id: "search", label, find: finderOptions, choose }), html("kbd", { "aria-hidden": true }, "/"));
}

function drawAnswers() {
  const q = view.question.slice(0, LONGEST_QUESTION);
  return [
    html("div", { class: "heading narrow" },
      heading("Where this is explained"),
      html("p", { class: "question" }, q),
      q !== view.question && html("p", { class: "note" }, `Only the first ${counted(q.length, "character")} are searched.`)),
    awaited(`search?${new URLSearchParams({ q })}`, drawFound),
  ];
}

function drawFound(answer) {
  const found = answer.map(({ id, passage }) => ({ item: view.graph.byId.get(id), passage })).filter(({ item }) => item);
  const { concept = [], resource = [] } = Object.groupBy(found, ({ item }) => item.level);
  const drawPassage = ({ item, passage }) => html("li", {},
    html("div", { class: "name" }, titleLink(item, "found")),
    drawLesson(passage ? asLesson(passage) : item.lessons[0], item),
    passage?.excerpt && html("p", { class: "excerpt" }, passage.excerpt));
  if (!found.length) return html("p", {}, "Nothing matches. Try other words.");
  return [
    concept.length > 0 && [html("h2", {}, "Concepts in it"), drawChips("named", concept.map(({ item }) => item))],
    resource.length > 0 && [html("h2", {}, "Passages"), html("ol", { id: "passages", class: "rows" }, resource.map(drawPassage))],
  ];
}
