// Asking a language model by copy and paste: a message to take to a chat window, and a box for the reply.

// The page is drawn again whenever the graph changes, which must not lose a half-pasted reply.
const chat = { collection: null, part: null };

const chatProgress = (collection, reply) =>
  request(`${collectionUrl(collection)}/chat`, { method: "POST", body: { reply } });

function drawChat() {
  const { collection } = view.graph;
  if (chat.collection !== collection || !chat.part.querySelector("#chat-reply")?.value) {
    const part = html("div", { class: "narrow chat" }, html("p", { class: "note" }, "Loading…"));
    Object.assign(chat, { collection, part });
    chatProgress(collection)
      .then((progress) => drawChatProgress(part, collection, progress))
      .catch((error) => fill(part, html("p", { class: "error" }, error.message)));
  }
  return [
    html("div", { class: "heading narrow" },
      heading("Ask a chat model"),
      html("p", {}, "A strong language model writes much better paths than prereq finds alone. Any chat window will do. ",
        "Your own corrections always outrank what it says.")),
    chat.part,
  ];
}

function drawChatProgress(part, collection, { message, messages_left, kept, awaits_run }) {
  const status = [
    kept !== null && `Kept ${counted(kept, "concept")}.`,
    message ? `${counted(messages_left, "message")} to go.` : "Nothing is left to ask.",
    awaits_run && "Paths change at the next run: tonight, or when someone starts prereq run.",
  ];
  fill(part,
    html("p", { class: "card", role: "status", tabindex: -1 }, status.filter(Boolean).join(" ")),
    message && [drawChatMessage(message), drawChatReply(part, collection)]);
}

function drawChatMessage(message) {
  const box = html("textarea", { id: "chat-message", readonly: "", rows: 6 }, message);
  const copy = () => copyFrom(box, "Copied. Paste it into the chat window.");
  return html("section", { class: "card" },
    html("label", { for: box.id }, "1. Paste this message into the chat window"),
    box,
    html("p", { class: "note" }, "It holds titles, terms and the start of any listed description. ",
      "Whoever runs the chat will see them."),
    html("div", { class: "actions" }, button("Copy the message", copy, { class: "solid" })));
}

function drawChatReply(part, collection) {
  const box = html("textarea", { id: "chat-reply", rows: 8, required: "", spellcheck: "false" });
  const fault = html("p", { class: "error", role: "alert" });
  const send = html("button", { class: "solid" }, "Keep the reply");
  async function onsubmit(event) {
    event.preventDefault();
    send.disabled = true;
    try {
      drawChatProgress(part, collection, await chatProgress(collection, box.value));
      part.firstChild.focus();
    } catch (error) {
      fill(fault, error.message);
      send.disabled = false;
    }
  }
  return html("form", { class: "card", onsubmit },
    html("label", { for: box.id }, "2. Paste its reply here"),
    box,
    html("p", { class: "note" }, "There is no need to tidy it. If it stops short, the next message asks for the rest."),
    fault,
    html("div", { class: "actions" }, send));
}
