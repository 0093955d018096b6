// One collection, and its paths. A test holds them to those of guide/paths.py.
// Items are numbered in learning order, so every edge runs to a higher number.

const BEFORE = { edges: "needs", end: "from", sign: -1 };
const AFTER = { edges: "leadsTo", end: "to", sign: 1 };
const CERTAINTIES = ["doubtful", "likely", "confirmed"]; // by strength
const CONFIRMED = 2;
const MOST_GUESSES = 5;

function buildGraph(data) {
  const items = data.items.map(([id, level, name, title, summary, aliases, oldNames, status, isAssumed], number) => ({
    id, number, level, name, title: title ?? name, label: title ?? name, summary, aliases, oldNames, status, isAssumed,
    lessons: [], teaches: [], calls: [], needs: [], leadsTo: [], allNeeds: [], listed: [], order: 0,
  }));
  // A video and a section may share a title, and only their names tell them apart.
  for (const namesakes of Map.groupBy(items, (item) => `${item.level} ${item.title}`).values()) {
    for (const item of namesakes.length > 1 ? namesakes : []) {
      item.label = item.name.includes(item.title) ? item.name : `${item.title} [${item.name}]`;
    }
  }
  for (const [item, resource, place, file, page, start, stage, minutes, end, url, isVideo, pages] of data.lessons) {
    items[item].lessons.push(
      { resource: items[resource], place, file, page, start, stage, minutes, end, url, isVideo, pages });
    if (item !== resource) items[resource].teaches.push(items[item]);
  }
  for (const [resource, shelf, order, lecture] of data.shelved) {
    Object.assign(items[resource], { shelf, order: order ?? 0, lecture });
  }
  for (const item of data.withheld) items[item].isWithheld = true;
  // `needs` has the edges, `allNeeds` also what a longer chain implies, and `listed` what is assumed as well.
  for (const [from, to, score, strength, isEdge] of data.edges) {
    const edge = { from: items[from], to: items[to], score, strength };
    edge.to.listed.push(edge);
    if (!edge.from.isAssumed && !edge.to.isAssumed) edge.to.allNeeds.push(edge);
    if (isEdge) {
      edge.to.needs.push(edge);
      edge.from.leadsTo.push(edge);
    }
  }
  for (const [from, to, score] of data.calls) items[to].calls.push({ from: items[from], to: items[to], score });
  const byOldName = new Map(items.flatMap((item) => item.oldNames.map((name) => [name, item])));
  return { ...data, ...buildParts(data, items), items, byOldName, byId: new Map(items.map((item) => [item.id, item])) };
}

// Grades, books and chapters, by name. A video is a part too, which is kept with its item.
function buildParts(data, items) {
  const parts = new Map();
  for (const [number, row] of data.parts.entries()) {
    const part = { ...row, number, resources: row.resources.map((resource) => items[resource]), chapters: [] };
    for (const resource of part.resources) resource[part.kind === "lesson" ? "asPart" : part.kind] = part;
    if (part.kind !== "lesson") parts.set(part.name, part);
    if (part.kind === "chapter") parts.get(part.book).chapters.push(part);
  }
  return { parts, books: [...parts.values()].filter(({ kind }) => kind === "book") };
}

function reach(items, side) {
  const reached = new Set(items);
  for (const item of reached) for (const edge of item[side.edges]) reached.add(edge[side.end]);
  return reached;
}

// Who has been through a resource knows what it teaches, and who knows all that it teaches can skip it.
function knownItems(graph, ticked, level) {
  const across = reach(ticked.filter((item) => item.level !== level), BEFORE);
  const implied = level === "concept"
    ? [...across].flatMap((resource) => resource.teaches)
    : graph.items.filter((item) => item.teaches.length && item.teaches.every((concept) => across.has(concept)));
  return reach([...ticked.filter((item) => item.level === level), ...implied], BEFORE);
}

// For all that a target needs: the strength of its surest chain to the target, and that chain's first edge.
function surestChains(target) {
  const reached = new Map();
  const waiting = [[], [], [{ from: target }]];
  for (const strength of [2, 1, 0]) {
    for (const edge of waiting[strength]) {
      if (reached.has(edge.from)) continue;
      reached.set(edge.from, { strength, edge });
      for (const next of edge.from.allNeeds) waiting[Math.min(strength, next.strength)].push(next);
    }
  }
  return reached;
}

function chainBetween(first, last) {
  const direct = last.allNeeds.filter(({ from }) => from === first);
  if (direct.length) return direct;
  const chains = surestChains(last);
  const chain = [];
  for (let edge = chains.get(first)?.edge; edge?.to; edge = chains.get(edge.to).edge) chain.push(edge);
  return chain;
}

const bestLesson = (item, grade) =>
  item.lessons.find(({ stage }) => grade === null || stage === null || stage <= grade);

function learningPath(graph, target, ticked, grade) {
  const known = knownItems(graph, ticked, target.level);
  const ownGrade = grade !== null && target.lessons.find(({ stage }) => stage === grade);
  const all = [...reach([target], BEFORE)].sort((a, b) => a.number - b.number)
    .map((item) => ({ item, lesson: (item === target && ownGrade) || bestLesson(item, grade) }));
  const steps = all.filter(({ item }) => item === target || !known.has(item));
  const settled = new Set([...all.map(({ item }) => item), ...reach([target], AFTER), ...known]);
  return {
    all,
    steps,
    known,
    status: target.isAssumed ? "approved" : statusOf(steps.map(({ item }) => item)),
    assumed: assumedBy(steps.map(({ item }) => item)),
    minutes: totalMinutes(steps.map(({ lesson }) => lesson)),
    guesses: target.calls.filter(({ from }) => !settled.has(from)).slice(0, MOST_GUESSES),
    earlier: grade === null ? [] : earlierLessons(target, steps.at(-1).lesson, grade),
  };
}

function statusOf(items) {
  const [first = "approved", other] = new Set(items.map(({ status }) => status).filter((status) => status !== "approved"));
  return other ? "draft" : first;
}

// Passages may overlap, and each minute of a resource counts once.
function totalMinutes(lessons) {
  const from = ({ start, end }) => (end === null ? 0 : start / 60);
  const reached = new Map();
  let total = 0;
  for (const lesson of lessons.filter((each) => each?.minutes).sort((a, b) => from(a) - from(b))) {
    const before = Math.max(reached.get(lesson.resource) ?? 0, from(lesson));
    reached.set(lesson.resource, Math.max(before, from(lesson) + lesson.minutes));
    total += reached.get(lesson.resource) - before;
  }
  return total;
}

// The assumed items that these steps need, and then what only those need.
function assumedBy(steps) {
  const first = new Set(steps.flatMap(({ listed }) => listed.map(({ from }) => from)).filter((item) => item.isAssumed));
  const onPath = reach(steps, BEFORE);
  const behind = [...reach(first, { edges: "listed", end: "from" })].filter((item) => !first.has(item) && !onPath.has(item));
  return [first, behind].flatMap((items) => [...items].sort((a, b) => a.number - b.number));
}

function earlierLessons(target, main, grade) {
  const lessons = (target.level === "concept" ? [target] : target.teaches).flatMap((item) => item.lessons);
  const earlier =
    lessons.filter(({ stage, resource }) => stage !== null && stage < grade && resource !== main?.resource);
  const once = [...Map.groupBy(earlier, ({ resource }) => resource).values()].map(([first]) => first);
  return once.sort((a, b) => a.stage - b.stage || (a.resource.name < b.resource.name ? -1 : 1));
}
