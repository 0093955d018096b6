// A search box with its list of matches, for the header and for dialogs.

const MATCHES_AT_ONCE = 40;

const asOption = (item) => ({
  item,
  label: numbered(item, item.label),
  note: item.level === "resource" && (shortPlace(item.lessons[0] ?? {}) || item.shelf || "Lesson"),
});

function picker({ id, label, find, choose }) {
  let options = [];
  let active = 0;
  const list = html("ul",
    { id: `${id}-matches`, class: "matches", role: "listbox", "aria-label": "Matches", hidden: "", tabindex: -1 });
  const input = html("input", {
    id, type: "text", role: "combobox", placeholder: label, autocomplete: "off", spellcheck: "false",
    "aria-label": label, "aria-controls": list.id, "aria-expanded": false, "aria-autocomplete": "list",
  });

  function drawMore() {
    const drawn = list.children.length;
    list.append(...options.slice(drawn, drawn + MATCHES_AT_ONCE).map((option, place) =>
      html("li", { id: `${id}-${drawn + place}`, role: "option", onclick: () => pick(option) },
        html("span", {}, option.label), option.note && html("small", {}, option.note))));
  }

  function activate(place) {
    list.children[active]?.removeAttribute("aria-selected");
    active = Math.max(0, Math.min(place, options.length - 1));
    if (active >= list.children.length) drawMore();
    list.children[active].setAttribute("aria-selected", true);
    list.children[active].scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", list.children[active].id);
  }

  function show(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  }

  function search() {
    const typed = input.value.trim();
    options = typed ? find(typed) : [];
    fill(list, !options.length && html("li", { class: "note", role: "presentation" }, "Nothing matches"));
    show(Boolean(typed));
    if (options.length) activate(0);
  }

  function pick(option) {
    input.value = "";
    show(false);
    choose(option);
  }

  input.addEventListener("input", search);
  input.addEventListener("click", search);
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (move || event.key === "Enter") event.preventDefault();
    if (event.key === "Escape") show(false);
    else if (move && list.hidden) search();
    else if (move && options.length) activate(active + move);
    else if (event.key === "Enter" && !list.hidden && options.length) pick(options[active]);
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  list.addEventListener("scroll", () => {
    if (options.length && list.scrollTop + 2 * list.clientHeight > list.scrollHeight) drawMore();
  });
  return [input, list];
}
