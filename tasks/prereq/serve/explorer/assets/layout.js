// Lays out an item's neighbourhood in columns, so that every edge runs from left to right.

const BOX = window.innerWidth > 560
  ? { width: 140, height: 54, gap: 12, pitch: 186, margin: 22, lane: 6 }
  : { width: 112, height: 58, gap: 12, pitch: 142, margin: 10, lane: 6 }; // three columns fit a phone
const MOST_PER_STEP = 8;
const SPREAD = 0.6; // below 1 it draws boxes towards the middle, which keeps the picture low

const KEY_STEPS = { ...BEFORE, edges: "allNeeds" };

// The items within some steps on one side, each with its column: the longest chain between it and the centre.
function columnsOnSide(centre, side, steps) {
  if (steps === 1) {
    const edges = centre[side.edges].slice(0, MOST_PER_STEP);
    return [[centre, 0], ...edges.map((edge) => [edge[side.end], side.sign])];
  }
  const shown = new Set([centre]);
  let frontier = [centre];
  for (let step = 0; step < steps; step++) {
    const found = frontier.flatMap((item) => item[side.edges].map((edge) => edge[side.end]));
    frontier = [...new Set(found)].filter((item) => !shown.has(item)).slice(0, MOST_PER_STEP);
    for (const item of frontier) shown.add(item);
  }
  const distance = new Map([[centre, 0]]);
  for (const item of [...shown].sort((a, b) => side.sign * (a.number - b.number))) {
    for (const { [side.end]: next } of item[side.edges]) {
      if (shown.has(next)) distance.set(next, Math.max(distance.get(next) ?? 0, distance.get(item) + 1));
    }
  }
  return [...distance].map(([item, far]) => [item, side.sign * far]);
}

// Moves each point of a column as near to its wish as it can get without overlapping the others.
function settle(column, wish) {
  for (const point of column) point.y = wish(point);
  column.sort((a, b) => a.y - b.y);
  const runs = [];
  let offset = 0;
  for (const point of column) {
    point.offset = offset + point.height / 2;
    offset += point.height + BOX.gap;
    let run = { points: [point], shift: point.y - point.offset };
    while (runs.length && runs.at(-1).shift >= run.shift) {
      const points = [...runs.pop().points, ...run.points];
      run = { points, shift: mean(points.map((each) => each.y - each.offset)) };
    }
    runs.push(run);
  }
  for (const run of runs) for (const point of run.points) point.y = run.shift + point.offset;
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

function layOut(centre, steps) {
  const columns = new Map();
  const addPoint = (column, height, item) => {
    const point = { column, height, item, y: 0, linked: [] };
    columns.set(column, [...(columns.get(column) ?? []), point]);
    return point;
  };
  // One step shows the key steps, and no arrow between two of them.
  const before = steps === 1 ? KEY_STEPS : BEFORE;
  const placed = new Map([...columnsOnSide(centre, before, steps), ...columnsOnSide(centre, AFTER, steps)]);
  const boxes = new Map([...placed].map(([item, column]) => [item, addPoint(column, BOX.height, item)]));

  // An edge that skips a column gets a lane through it, so that it never runs behind a box.
  const routes = [];
  const edges = steps === 1 ? [...centre.allNeeds, ...centre.leadsTo] : [...boxes.keys()].flatMap(({ leadsTo }) => leadsTo);
  for (const edge of edges.filter(({ from, to }) => boxes.has(from) && boxes.has(to))) {
    const [start, end] = [boxes.get(edge.from), boxes.get(edge.to)];
    const points = [start];
    for (let column = start.column + 1; column <= end.column; column++) {
      const point = column === end.column ? end : addPoint(column, BOX.lane);
      point.linked.push(points.at(-1));
      points.at(-1).linked.push(point);
      points.push(point);
    }
    routes.push({ edge, points });
  }

  // Each point goes level with its neighbours: at first with those nearer the centre, then with all.
  const outwards = [...columns.keys()].filter(Boolean).sort((a, b) => Math.abs(a) - Math.abs(b));
  for (let sweep = 0; sweep < 4; sweep++) {
    for (const column of outwards) {
      const counts = (other) => sweep > 0 || Math.abs(other.column) < Math.abs(column);
      settle(columns.get(column), (point) => SPREAD * mean(point.linked.filter(counts).map((other) => other.y)));
    }
  }

  const points = [...columns.values()].flat();
  const left = Math.min(...columns.keys());
  const top = Math.min(...points.map((point) => point.y));
  for (const point of points) {
    point.x = BOX.margin + BOX.width / 2 + (point.column - left) * BOX.pitch;
    point.y += BOX.margin + BOX.height / 2 - top;
  }
  return {
    boxes,
    routes,
    width: Math.max(...points.map((point) => point.x)) + BOX.width / 2 + BOX.margin,
    height: Math.max(...points.map((point) => point.y)) + BOX.height / 2 + BOX.margin,
  };
}
