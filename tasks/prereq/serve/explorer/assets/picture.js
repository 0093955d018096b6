// Draws the layout: boxes are links, over an SVG of arrows. The whole picture is one stop for the Tab key.

const SMALLEST_ZOOM = 0.72;
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function drawPicture(known) {
  const layout = layOut(view.item, view.depth);
  const boxes = [...layout.boxes.values()].sort((a, b) => a.x - b.x || a.y - b.y);
  const chosen = new Set(view.pair ? chainBetween(view.pair.from, view.pair.to) : []);
  const setDepth = (event) => {
    amendAddress({ depth: event.target.value });
    drawPage();
  };
  return html("section", { id: "before-and-after", class: "card", "aria-label": "Picture" },
    html("div", { class: "row" },
      html("h2", {}, "Before and after"),
      html("label", { class: "note whole" }, "Steps shown ", html("select", { "data-key": "depth", onchange: setDepth },
        DEPTHS.map((depth) => html("option", { selected: depth === view.depth ? "" : null }, `${depth}`))))),
    html("div", { id: "picture", class: view.depth > 1 ? "deep" : "", tabindex: -1 },
      html("div", { class: "canvas", style: { width: `${layout.width}px`, height: `${layout.height}px` } },
        boxes.map((box) => drawBox(box, layout, known)),
        svg("svg", { width: layout.width, height: layout.height },
          layout.routes.map((route) => drawArrow(route, chosen.has(route.edge)))))),
    html("div", { class: "legend" },
      CERTAINTIES.toReversed().map((certainty) =>
        html("span", {}, html("i", { class: `line ${certainty}` }), certainty)),
      html("span", { class: "hint" }, "Click an arrow for its evidence")));
}

// Shrinks the picture to its frame as far as it stays legible, and brings the chosen item to the middle.
function fitPicture() {
  const frame = byId("picture");
  if (!frame) return;
  const canvas = frame.firstChild;
  const smallest = view.depth > 1 ? SMALLEST_ZOOM : 0; // the usual picture is always whole
  canvas.style.zoom = Math.max(smallest, Math.min(1.05, (frame.offsetWidth - 2) / parseFloat(canvas.style.width)));
  const [box, around] = [frame.querySelector(".centre"), frame].map((element) => element.getBoundingClientRect());
  frame.scrollBy(box.x + box.width / 2 - around.x - around.width / 2,
    box.y + box.height / 2 - around.y - around.height / 2);
}

function drawBox(box, layout, known) {
  const { item, column } = box;
  const role = column < 0 ? "before" : column > 0 ? "after" : "centre";
  const stub = (side, name) => {
    const more = item[side.edges].filter((edge) => !layout.boxes.has(edge[side.end])).length;
    return more > 0 && column * side.sign >= 0
      && html("small", { class: name, title: `${more} not shown` }, `+${more}`);
  };
  return html("a", {
    href: linkTo(item),
    class: `box ${role}${known.has(item) ? " known" : ""}`,
    "data-key": `box:${item.id}`,
    tabindex: column ? -1 : 0,
    title: item.label,
    style: {
      left: `${box.x - BOX.width / 2}px`,
      top: `${box.y - BOX.height / 2}px`,
      width: `${BOX.width}px`,
      height: `${BOX.height}px`,
    },
    onkeydown: (event) => moveFocus(event, box, layout),
  }, stub(BEFORE, "left"), html("span", {}, item.label), stub(AFTER, "right"));
}

function moveFocus(event, box, layout) {
  if (!(event.key in ARROW_KEYS) || event.altKey) return;
  event.preventDefault();
  const [across, down] = ARROW_KEYS[event.key];
  const isAhead = (other) => other.column === box.column + across && (across || (other.y - box.y) * down > 0);
  const gap = (other) => Math.abs(other.y - box.y);
  const [next] = [...layout.boxes.values()].filter(isAhead).sort((a, b) => gap(a) - gap(b));
  if (next) byKey(`box:${next.item.id}`).focus();
}

function drawArrow({ edge, points }, isChosen) {
  const half = BOX.width / 2;
  const bend = (BOX.pitch - BOX.width) / 2;
  const end = points.at(-1);
  let line = `M${points[0].x + half} ${points[0].y}`;
  points.slice(1).forEach((point, place) => {
    const middle = point.x - half - bend;
    line += ` C${middle} ${points[place].y} ${middle - 4} ${point.y} ${point.x - half - 7} ${point.y}`;
    if (point !== end) line += ` H${point.x + half}`;
  });
  const label = `Why ${edge.from.label} comes before ${edge.to.label}`;
  return svg("g", {
    class: `arrow ${CERTAINTIES[edge.strength]}${isChosen ? " chosen" : ""}`,
    role: "button",
    "aria-label": label,
    onclick: () => explain(edge),
  },
  svg("title", {}, label),
  svg("path", { class: "target", d: line }),
  svg("path", { class: "shaft", d: line }),
  svg("path", { class: "head", d: `M${end.x - half} ${end.y} l-8 -4.5 v9 z` }));
}
