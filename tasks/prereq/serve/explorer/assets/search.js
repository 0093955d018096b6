// Finds items from part of a name, or a misspelt one. A test holds it to the lists that guide/name_search.py gives.

const LETTERS_PER_SLIP = 4;
const MOST_SLIPS = 2;

const wordsOf = (text) =>
  fold(text).normalize("NFD").replace(/[\u0300-\u036f]/g, "").split(/[ (),.:;/"'-]+/).filter(Boolean);

const isResource = (item) => Number(item.level === "resource");

function indexForSearch(graph) {
  const ordered =
    graph.items.toSorted((a, b) => isResource(a) - isResource(b) || [...a.title].length - [...b.title].length);
  const spellings = ordered.flatMap((item) =>
    [item.name, ...otherNames(item)].map((name) => ({ item, text: ` ${wordsOf(name).join(" ")} ` })));
  const everything = spellings.map(({ text }) => text).join("");
  return { spellings, everything, vocabulary: [...new Set(everything.split(" "))].filter(Boolean) };
}

function searchItems(graph, typed, level) {
  const index = (graph.searchIndex ??= indexForSearch(graph));
  const wanted = wordsOf(typed).map((word) => formsOf(word, index));
  const hasAll = ({ text }) => wanted.length && wanted.every((forms) => forms.some((form) => text.includes(form)));
  const ranked = index.spellings.filter(hasAll).map(({ item, text }) => {
    const isInside = !wanted.every((forms) => forms.some((form) => text.includes(` ${form.trim()}`)));
    const isLater = !wanted[0].some((form) => text.startsWith(` ${form.trim()}`));
    return { item, rank: 4 * isInside + 2 * isResource(item) + isLater };
  });
  const found = [...matchingItems(graph, typed, level),
    ...ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item)];
  return [...new Set(found)].filter((item) => !level || item.level === level);
}

// The word and its singular, or where no name has either, the whole words that are a slip or two away.
function formsOf(word, index) {
  const forms = [word, uninflect(word)];
  if (forms.some((form) => index.everything.includes(form))) return forms;
  const slips = Math.min(Math.floor([...word].length / LETTERS_PER_SLIP), MOST_SLIPS);
  const isNear = (known) => forms.some((form) => isWithin([...form], [...known], slips));
  return index.vocabulary.filter(isNear).map((near) => ` ${near} `);
}

// Whether at most `most` slips turn one list of letters into another. To swap two neighbours is one slip.
function isWithin(first, second, most) {
  if (Math.abs(first.length - second.length) > most) return false;
  let [earlier, row] = [[], [...Array(second.length + 1).keys()]];
  for (const [i, letter] of first.entries()) {
    const next = [i + 1];
    for (const [j, other] of second.entries()) {
      const swapped = letter === second[j - 1] && other === first[i - 1] ? earlier[j - 1] + 1 : Infinity;
      next.push(Math.min(row[j] + (letter !== other), row[j + 1] + 1, next[j] + 1, swapped));
    }
    [earlier, row] = [row, next];
  }
  return row.at(-1) <= most;
}
