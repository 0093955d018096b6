// How far to trust the graph: a sentence, and charts of how the models did on held-out labels.

const HOLDOUTS = {
  pairs: ["Held-out pairs", "Labelled pairs that training never saw."],
  unimplied: ["Pairs that no chain implies", "The held-out pairs that no chain of training labels gives away."],
  items: ["New items", "Items whose labels were all hidden. This is the closest to new material."],
};
const METRICS = { ap: "Avg. precision", auc: "AUC", f1: "F1" };
const PLOT = { left: 44, top: 12, width: 300, height: 190 };

function drawQuality() {
  const levels = Map.groupBy(view.graph.items, (item) => item.level);
  return [
    html("div", { class: "heading" }, heading("How far to trust the graph")),
    ["concept", "resource"].filter((level) => levels.has(level)).map((level) => drawLevel(level, levels.get(level))),
  ];
}

function drawLevel(level, items) {
  const quality = view.graph.quality[level];
  const edges = Object.groupBy(items.flatMap((item) => item.needs), (edge) => edge.strength);
  const holdouts = [...new Set(quality.metrics.map((row) => row.holdout))];
  return html("section", { class: "level" },
    html("h2", {}, level === "concept" ? "Between concepts" : "Between lessons"),
    html("p", { class: "trust" }, quality.trust),
    html("ul", { class: "counts" }, [2, 1, 0].map((strength) =>
      html("li", {}, html("strong", {}, counted(edges[strength]?.length ?? 0, "edge")), certaintyTag(strength)))),
    html("div", { class: "cards" }, holdouts.map((holdout) => drawHoldout(quality, holdout))),
    quality.models.length > 0 && html("section", { class: "card" }, html("h3", {}, "Models"),
      html("ul", { class: "models" }, quality.models.map((model) => html("li", {},
        html("div", { class: "name" },
          html("strong", {}, model.model),
          html("span", { class: "tag" }, model.status),
          model.is_default && html("span", { class: "tag likely" }, "draws the graph")),
        html("small", {}, model.note))))));
}

function drawHoldout(quality, holdout) {
  const [title, meaning] = HOLDOUTS[holdout] ?? [holdout, ""];
  const chosen = quality.models.find((model) => model.is_default)?.model;
  const rows = quality.metrics.filter((row) => row.holdout === holdout).sort((a, b) => b.ap - a.ap);
  const bands = quality.calibration.filter((band) => band.holdout === holdout);
  return html("section", { class: "card" },
    html("h3", {}, title),
    html("p", { class: "note" }, `${meaning} ${counted(rows[0].pairs, "pair")}.`),
    html("table", { class: "metrics" },
      html("tr", {}, ["Model", ...Object.values(METRICS)].map((name) => html("th", { scope: "col" }, name))),
      rows.map((row) => html("tr", { class: row.model === chosen ? "chosen" : "" },
        html("th", { scope: "row" }, row.model),
        Object.keys(METRICS).map((metric) => html("td", {}, drawMetric(row[metric], metric === "ap")))))),
    bands.length > 0 && [
      html("h4", {}, `Calibration of ${chosen}`),
      drawCalibration(bands),
      html("p", { class: "note" },
        "On the diagonal, a score of 0.8 is right 8 times in 10. Larger dots hold more pairs."),
    ]);
}

function drawMetric(value, withBar) {
  if (value === null) return "–";
  const bar = withBar && html("span", { class: "bar" }, html("i", { style: { width: `${100 * value}%` } }));
  return html("div", {}, bar, value.toFixed(2));
}

function drawCalibration(bands) {
  const x = (score) => PLOT.left + score * PLOT.width;
  const y = (share) => PLOT.top + (1 - share) * PLOT.height;
  const most = Math.max(...bands.map((band) => band.pairs));
  return svg("svg",
    { viewBox: `0 0 ${x(1) + 14} ${y(0) + 38}`, class: "plot", role: "img", "aria-label": "Calibration" },
    [0, 0.25, 0.5, 0.75, 1].map((mark) => [
      svg("path", { class: "grid", d: `M${x(0)} ${y(mark)} H${x(1)} M${x(mark)} ${y(0)} V${y(1)}` }),
      svg("text", { x: x(0) - 8, y: y(mark) + 3, class: "right" }, `${mark}`),
      svg("text", { x: x(mark), y: y(0) + 18 }, `${mark}`),
    ]),
    svg("text", { x: x(0.5), y: y(0) + 34 }, "Score"),
    svg("text", { transform: `translate(9 ${y(0.5)}) rotate(-90)` }, "Share that is true"),
    svg("path", { class: "ideal", d: `M${x(0)} ${y(0)} L${x(1)} ${y(1)}` }),
    svg("polyline", { points: bands.map((band) => `${x(band.mean_score)},${y(band.share_true)}`).join(" ") }),
    bands.map((band) => svg("circle",
      { cx: x(band.mean_score), cy: y(band.share_true), r: 2.5 + 6 * Math.sqrt(band.pairs / most) },
      svg("title", {}, `${counted(band.pairs, "pair")} scored about ${band.mean_score.toFixed(2)}, `
        + `and ${Math.round(100 * band.share_true)}% are true`))));
}
