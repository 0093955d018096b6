// Gathers steps into what there is to read or watch. A test holds it to guide/readings.py.

// A step with no lesson stands alone.
const byResource = (steps) => Map.groupBy(steps, ({ item, lesson }) => lesson?.resource ?? item);

// The books' order, except that a reading waits for those that it needs. The target's comes last.
function inReadingOrder(steps) {
  const groups = byResource(steps);
  const groupOf = new Map([...groups].flatMap(([key, group]) => group.map(({ item }) => [item, key])));
  const last = groupOf.get(steps.at(-1).item);
  const needed = (key) => groups.get(key).flatMap(({ item }) => item.allNeeds.map(({ from }) => groupOf.get(from)));
  const waiting = new Map([...groups.keys()].filter((key) => key !== last).sort((a, b) => a.order - b.order)
    .map((key) => [key, new Set(needed(key).filter((other) => other && other !== key && other !== last))]));
  const circle = (key) => {
    const reached = new Set([key]);
    for (const each of reached) for (const other of waiting.get(each)) reached.add(other);
    return reached.size;
  };
  const order = [];
  while (waiting.size) {
    // Sections may need each other. The smallest such circle needs nothing else, and is read in the book's order.
    const keys = [...waiting.keys()];
    const key = keys.find((each) => !waiting.get(each).size)
      ?? keys.map((each) => [each, circle(each)]).sort((a, b) => a[1] - b[1])[0][0];
    order.push(key);
    waiting.delete(key);
    for (const needs of waiting.values()) needs.delete(key);
  }
  return [...order, last].map((key) => asReading(groups.get(key)));
}

function asReading(steps) {
  const lessons = steps.map(({ lesson }) => lesson).filter(Boolean);
  const [lesson] = lessons.sort((a, b) => a.start - b.start || a.page - b.page);
  return { steps, lesson, minutes: totalMinutes(lessons) };
}

// What comes earlier in its book or course, and all of earlier grades.
function resourcesBefore(graph, { book, order }) {
  const isEarlierGrade = ({ stage }) => stage !== null && book.stage !== null && stage < book.stage;
  return [
    ...graph.books.filter(isEarlierGrade).flatMap(({ resources }) => resources),
    ...book.resources.filter((resource) => resource.order < order),
  ];
}
