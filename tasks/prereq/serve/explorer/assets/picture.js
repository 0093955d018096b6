// Draws the layout: boxes are buttons, over an SVG of arrows.

const SMALLEST_ZOOM = 0.7;
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function drawPicture(view, known, actions) {
  const frame = byId("picture");
  const layout = layOut(view.item, view.steps);
  const fit = Math.min(1.15, (frame.offsetWidth - 2) / layout.width, (frame.offsetHeight - 2) / layout.height);
  const boxes = [...layout.boxes.values()].sort((a, b) => a.x - b.x || a.y - b.y);
  const routes = layout.routes.sort((a, b) => a.points[0].x - b.points[0].x || a.points[0].y - b.points[0].y);
  const style = { width: `${layout.width}px`, height: `${layout.height}px`, zoom: Math.max(SMALLEST_ZOOM, fit) };
  fill(frame, html("div", { class: "canvas", style },
    boxes.map((box) => drawBox(box, layout, known, actions)),
    svg("svg", { width: layout.width, height: layout.height },
      routes.map((route) => drawArrow(route, route.edge === view.edge, actions))),
  ));
}

function drawBox(box, layout, known, actions) {
  const { item, column } = box;
  const role = column < 0 ? "before" : column > 0 ? "after" : "centre";
  const stub = (side, name) => {
    const more = item[side.edges].filter((edge) => !layout.boxes.has(edge[side.end])).length;
    return more > 0 && column * side.sign >= 0 && html("small", { class: name, title: `${more} not shown` }, `+${more}`);
  };
  return html("button", {
    class: `box ${role}${known.has(item) ? " known" : ""}`,
    "data-key": `box-${item.id}`,
    title: item.title,
    style: {
      left: `${box.x - BOX.width / 2}px`,
      top: `${box.y - BOX.height / 2}px`,
      width: `${BOX.width}px`,
      height: `${BOX.height}px`,
    },
    onclick: () => actions.open(item),
    onkeydown: (event) => moveFocus(event, box, layout),
  }, stub(BEFORE, "left"), html("span", {}, item.title), stub(AFTER, "right"));
}

function moveFocus(event, box, layout) {
  if (!(event.key in ARROW_KEYS) || event.altKey) return;
  event.preventDefault();
  const [across, down] = ARROW_KEYS[event.key];
  const isAhead = (other) => other.column === box.column + across && (across || (other.y - box.y) * down > 0);
  const gap = (other) => Math.abs(other.y - box.y);
  const [next] = [...layout.boxes.values()].filter(isAhead).sort((a, b) => gap(a) - gap(b));
  if (next) document.querySelector(`[data-key="box-${next.item.id}"]`).focus();
}

function drawArrow({ edge, points }, isChosen, actions) {
  const half = BOX.width / 2;
  const bend = (BOX.pitch - BOX.width) / 2;
  const end = points.at(-1);
  let line = `M${points[0].x + half} ${points[0].y}`;
  points.slice(1).forEach((point, place) => {
    const middle = point.x - half - bend;
    line += ` C${middle} ${points[place].y} ${middle - 4} ${point.y} ${point.x - half - 7} ${point.y}`;
    if (point !== end) line += ` H${point.x + half}`;
  });
  const label = `Why ${edge.from.title} comes before ${edge.to.title}`;
  return svg("g", {
    class: `arrow${edge.isGiven ? "" : " predicted"}${isChosen ? " chosen" : ""}`,
    "data-key": `arrow-${edge.id}`,
    role: "button",
    tabindex: 0,
    "aria-label": label,
    onclick: () => actions.explain(edge),
    onkeydown: (event) => ["Enter", " "].includes(event.key) && actions.explain(edge),
  },
  svg("title", {}, label),
  svg("path", { class: "target", d: line }),
  svg("path", { class: "shaft", d: line }),
  svg("path", { class: "head", d: `M${end.x - half} ${end.y} l-8 -4.5 v9 z` }));
}
