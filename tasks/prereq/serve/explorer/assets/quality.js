// Charts of how the models did on held-out labels.

const HOLDOUTS = {
  pairs: ["Held-out pairs", "Labelled pairs that training never saw."],
  unimplied: ["Pairs that no chain implies", "The held-out pairs that no chain of training labels gives away."],
  items: ["New items", "Items whose labels were all hidden. This is the closest to new material."],
};
const METRICS = { ap: "Average precision", auc: "AUC", f1: "F1" };
const PLOT = { left: 44, top: 12, width: 300, height: 190 };

function drawQuality(graph) {
  const chosen = graph.models.find((model) => model.is_default)?.model;
  const holdouts = [...new Set(graph.metrics.map((row) => row.holdout))];
  fill(byId("quality"),
    html("h1", {}, "How far to trust the predictions"),
    html("p", {}, holdouts.length
      ? "Each model is graded on labels that were kept out of its training. Higher is better, and 1 is perfect."
      : "There are too few labels here to grade a model. Reviews add labels: see prereq review."),
    html("div", { class: "cards" }, holdouts.map((holdout) => drawHoldout(graph, holdout, chosen))),
    graph.models.length > 0 && html("section", { class: "card" }, html("h2", {}, "Models"),
      html("table", { class: "models" }, graph.models.map((model) => html("tr", {},
        html("th", { scope: "row" }, model.model, model.is_default && html("span", { class: "tag" }, "draws the graph")),
        html("td", {}, model.status),
        html("td", {}, model.note))))));
}

function drawHoldout(graph, holdout, chosen) {
  const [title, meaning] = HOLDOUTS[holdout] ?? [holdout, ""];
  const rows = graph.metrics.filter((row) => row.holdout === holdout).sort((a, b) => b.ap - a.ap);
  const bands = graph.calibration.filter((band) => band.holdout === holdout && band.model === chosen);
  return html("section", { class: "card" },
    html("h2", {}, title),
    html("p", { class: "note" }, `${meaning} ${counted(rows[0].pairs, "pair")}.`),
    html("table", { class: "metrics" },
      html("tr", {}, ["Model", ...Object.values(METRICS)].map((name) => html("th", { scope: "col" }, name))),
      rows.map((row) => html("tr", { class: row.model === chosen ? "chosen" : "" },
        html("th", { scope: "row" }, row.model),
        Object.keys(METRICS).map((metric) => html("td", {}, drawMetric(row[metric], metric === "ap")))))),
    bands.length > 0 && [
      html("h3", {}, `Calibration of ${chosen}`),
      drawCalibration(bands),
      html("p", { class: "note" }, "On the diagonal, a score of 0.8 is right 8 times in 10. Larger dots hold more pairs."),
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
  return svg("svg", { viewBox: `0 0 ${x(1) + 14} ${y(0) + 38}`, class: "plot", role: "img", "aria-label": "Calibration" },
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
