// Handing out: printing, a link for students, and the collection's handouts.

const HANDOUTS = { "handouts.zip": "Web pages", "cartridge.imscc": "Common Cartridge" };

const handOutButtons = () => [
  button("Print", () => window.print(), { class: "outline", "data-key": "print" }),
  shareButton(),
];

const shareButton = () =>
  session.canEdit && button("Share", () => askToShare().catch(complain), { class: "outline", "data-key": "share" });

// Over plain HTTP from another machine a browser offers no clipboard, and the selection is left for the keyboard.
async function copyFrom(box, done, say = toast) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    say(done);
  } catch {
    say("It is selected. Press Ctrl+C, or ⌘C, to copy it.");
  }
}

function isApprovedPage() {
  const { graph, item, part } = view;
  if (view.tab === "path") return (part ?? learningPath(graph, item, [], null)).status === "approved";
  return graph.items.some(({ status }) => status === "approved");
}

async function askToShare() {
  const tokens = await request("api/tokens");
  const limit = html("input", { type: "checkbox", onchange: update });
  const box = html("input", { type: "text", readonly: "", "aria-label": "Link for students" });
  const warning = html("p", { class: "dispute" }, "This is not approved yet, so students would see no path here.");
  const said = html("span", { class: "note", role: "status" });
  const downloads = html("div", { class: "actions" });
  function update() {
    const token = limit.checked ? tokens.approved : tokens.read;
    const hash = link({ collection: view.graph.collection, ...address(), edge: null, token });
    box.value = new URL(hash, location.href).href;
    warning.hidden = !limit.checked || isApprovedPage();
    fill(said);
    const files = Object.entries(limit.checked ? HANDOUTS : { ...HANDOUTS, "case.json": "CASE" });
    const url = (file) => `${collectionUrl(view.graph.collection)}/export/${file}?approved_only=${limit.checked}`;
    fill(downloads, files.map(([file, name]) => html("a", { class: "outline", download: "", href: url(file) }, name)));
  }
  update();
  openDialog("Share with students", [
    html("label", { class: "choice" }, limit, html("span", {}, "Show only approved paths")),
    warning,
    html("h3", {}, "A link to this page"),
    box,
    /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname) && html("p", { class: "dispute" },
      "This address works only on this computer. For others, start prereq serve with --host, and share from its network address."),
    html("div", { class: "name" },
      button("Copy the link", () => copyFrom(box, "Copied.", (text) => fill(said, text)), { class: "solid" }), said),
    html("p", { class: "note" },
      "It opens all the collections and their books, and allows no change. Try it in a private window, or it signs you out."),
    html("h3", {}, "Handouts for the whole collection"),
    downloads,
  ], { cancel: "Close" });
}
