// Finds the item that a typed name means, by the spelling rules that Python hands over. See guide/names.py.

function rewriter(rules) {
  const compiled = rules.map(([pattern, replacement]) => [new RegExp(pattern, "g"), replacement.replaceAll("\\", "$")]);
  return (text) => compiled.reduce((rewritten, rule) => rewritten.replace(...rule), text);
}

const tidy = rewriter(ABOUT.spelling.tidying);
const inflections = rewriter(ABOUT.spelling.inflections);
const uninflect = (text) => inflections(text.replace(/[^ -~]/g, (letter) => ABOUT.spelling.accents[letter] ?? letter));
const translate = (character) => ABOUT.spelling.characters[character] ?? character;
const fold = (text) => tidy(text.normalize("NFC").toLowerCase().replace(/[^a-z0-9 ]/g, translate));

function otherNames(item) {
  const inBook = item.level === "resource" && item.name.match(/: (.+)/s)?.[1];
  return [item.title !== item.name && item.title, inBook, ...item.aliases].filter(Boolean);
}

// The best fits: exact before folded before uninflected, then concepts, then by an item's own name, then by case.
function matchingItems(graph, text, level) {
  const isWanted = (item) => !level || item.level === level;
  if (graph.byId.has(text) && isWanted(graph.byId.get(text))) return [graph.byId.get(text)];
  const exact = text.normalize("NFC");
  let fits = graph.items.filter((item) => isWanted(item) && item.name.normalize("NFC") === exact).map((item) =>
    ({ item }));
  if (!fits.length) {
    graph.spellings ??= Map.groupBy(graph.items.flatMap(spellingsOf), ({ folded }) => uninflect(folded));
    const loose = (graph.spellings.get(uninflect(fold(text))) ?? []).filter(({ item }) => isWanted(item));
    const folded = loose.filter((spelling) => spelling.folded === fold(text));
    fits = folded.length ? folded : loose;
  }
  const distance = ({ item, isOther, name }) => 4 * (item.level !== "concept") + 2 * Boolean(isOther) + (name !== exact);
  const best = Math.min(...fits.map(distance));
  const found = new Set(fits.filter((fit) => distance(fit) === best).map(({ item }) => item));
  return [...found].sort((a, b) => (a.name < b.name ? -1 : 1));
}

const spellingsOf = (item) =>
  [item.name, ...otherNames(item), ...item.oldNames].map((name, place) =>
    ({ item, name: name.normalize("NFC"), folded: fold(name), isOther: place > 0 }));
