// Builds elements. A string child always becomes a text node, so a user's text is never read as markup.

const byId = (id) => document.getElementById(id);

// Parsed on first use, so that a page with many large collections opens as fast as a page with one.
const embedded = (kind, place = 0) => JSON.parse(document.querySelectorAll(`script.${kind}`)[place].textContent);
const ABOUT = embedded("about");

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value !== undefined && value !== null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const button = (text, onclick, attributes = {}) =>
  html("button", { type: "button", class: "plain", onclick, ...attributes }, text);

const between = (separator, parts) => parts.filter(Boolean).flatMap((part) => [separator, part]).slice(1);

const byKey = (key) => document.querySelector(`[data-key="${key}"]`);

// Redrawing replaces the element that has the focus. Its successor has the same data-key, or else is the next of its
// kind, so that a teacher who removes a step by keyboard stays in the list.
function keepingFocus(redraw) {
  const focused = document.activeElement;
  const key = focused?.dataset.key;
  const ofItsKind = () => [...document.querySelectorAll(`[data-key^="${key.split(":")[0]}:"]`)];
  const place = key && ofItsKind().indexOf(focused);
  redraw();
  if (!key || focused.isConnected) return;
  const successor = byKey(key) ?? ofItsKind()[place] ?? ofItsKind().at(-1) ?? document.querySelector("h1");
  successor?.focus({ preventScroll: true });
}

const heading = (text) => html("h1", { tabindex: -1, "data-key": "heading" }, text);

// Draws the first entries of a long list, and the rest on request.
function longList(name, entries, first, draw) {
  const shown = view.expanded.has(name) ? entries : entries.slice(0, first);
  const showAll = (event) => {
    const key = event.target.dataset.key;
    const place = [...document.querySelectorAll("a, button, input")].indexOf(event.target);
    view.expanded.add(name);
    drawPage();
    (byKey(key) ?? document.querySelectorAll("a, button, input")[place])?.focus();
  };
  const more = `Show all ${entries.length.toLocaleString("en")}`;
  return [shown.map(draw), shown.length < entries.length && html("li", {}, button(more, showAll))];
}

function foldButton(name, text, label) {
  const toggle = () => {
    if (!view.expanded.delete(name)) view.expanded.add(name);
    drawPage();
  };
  return button(text, toggle,
    { class: "plain fold", "data-key": `fold:${name}`, "aria-expanded": view.expanded.has(name), title: label });
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function duration(minutes) {
  if (Math.round(60 * minutes) < 60) return `${Math.round(60 * minutes)} s`;
  const whole = Math.round(minutes);
  return whole < 60 ? `${whole} min` : `${Math.floor(whole / 60)} h ${whole % 60} min`;
}
