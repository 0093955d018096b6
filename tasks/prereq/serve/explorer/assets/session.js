// Who is signed in to the served page. The token stays in this site's own storage.

const stored = (key) => (ABOUT.isServed && localStorage.getItem(`prereq ${key}`)) || "";

const session = {
  token: stored("token"),
  name: stored("name"),
  canEdit: false,
  // This tab's own corrections, for undo. Another teacher's are never undone by a key press.
  edits: () => JSON.parse(sessionStorage.getItem("prereq edits") ?? "[]"),
  remember: (edit) => sessionStorage.setItem("prereq edits", JSON.stringify([...session.edits(), edit])),
  forget: ({ id }) =>
    sessionStorage.setItem("prereq edits", JSON.stringify(session.edits().filter((edit) => edit.id !== id))),
};

// The link that `prereq serve` prints has the token after its #, which a browser sends to nobody.
async function resumeSession() {
  const { token, ...rest } = address();
  if (token) history.replaceState(null, "", link(rest));
  if (token || session.token) await signIn(token ?? session.token, session.name).catch(complain);
}

async function signIn(token, name) {
  Object.assign(session, { token, name, canEdit: false });
  localStorage.removeItem("prereq token");
  try {
    session.canEdit = (await request("api/session", { method: "POST" })).can_edit;
  } catch (error) {
    session.token = "";
    throw error;
  }
  localStorage.setItem("prereq token", token);
  localStorage.setItem("prereq name", name);
}

async function signOut() {
  await request("api/session", { method: "DELETE" }).catch(complain);
  localStorage.removeItem("prereq token");
  localStorage.removeItem("prereq name");
  sessionStorage.removeItem("prereq edits");
  location.reload();
}

function askToSignIn() {
  const field = (label, attributes) => html("label", { class: "field" }, label, html("input", attributes));
  openDialog("Sign in", [
    field("Token", { type: "password", name: "token", value: session.token, required: "", pattern: " *[!-~]+ *",
      autocomplete: "off" }),
    html("p", { class: "note" }, "Whoever started prereq serve has it."),
    field("Your name", { type: "text", name: "name", value: session.name, maxlength: 200, autocomplete: "name" }),
    html("p", { class: "note" },
      "It is saved with your corrections, so that each teacher has a vote. Only those who can edit see it."),
  ], {
    submit: "Sign in",
    onsubmit: (form) =>
      signIn(form.get("token").trim(), form.get("name").trim()).then(() => refresh(true)).catch(complain),
  });
}

// A student who has followed a link has no use for these, and a phone has little room.
function drawAccount() {
  if (!ABOUT.isServed) return;
  const isStudent = session.token && !session.canEdit;
  const buttons = [
    button(session.canEdit ? session.name || "Add your name" : "Sign in to edit", askToSignIn,
      { "data-key": "sign-in" }),
    session.token && button("Sign out", signOut, { "data-key": "sign-out" }),
  ];
  fill(byId("account"), !isStudent && buttons);
  fill(byId("footer-links"), isStudent && buttons, html("a", { href: "docs", class: "plain" }, "API"));
}
