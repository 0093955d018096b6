// Where the data come from: the page itself, or the server. Nothing else in the page knows the difference.

class SignInNeeded extends Error {}

const collectionUrl = (collection) => `api/collections/${encodeURIComponent(collection)}`;

// The token goes in a header, which no other site's page can make a browser send.
async function request(path, { method = "GET", body, headers = {} } = {}) {
  if (session.token) headers.Authorization = `Bearer ${session.token}`;
  if (body) headers["Content-Type"] = "application/json";
  const response = await fetch(path, { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer. Is prereq serve still running?");
  });
  if (response.status === 304) return null;
  const answer = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  if (response.ok) return answer;
  throw Object.assign(new (response.status === 401 ? SignInNeeded : Error)(answer.detail), { status: response.status });
}

const servedSource = {
  collections: () => request("api/collections"),
  async graph(collection, held) {
    const headers = held ? { "If-None-Match": `"${held.version}"` } : {};
    const data = await request(`${collectionUrl(collection)}/explorer`, { headers });
    return data ? buildGraph(data) : held;
  },
  evidence(graph, { from, to }) {
    const pair = new URLSearchParams({ prerequisite: from.id, dependent: to.id });
    return request(`${collectionUrl(graph.collection)}/evidence?${pair}`);
  },
  fileUrl: (graph, lesson) => `${collectionUrl(graph.collection)}/lessons/${lesson.resource.id}`,
};

const embeddedSource = {
  collections: async () => ABOUT.collections,
  graph: async (collection, held) => held ?? buildGraph(embedded("collection", ABOUT.collections.indexOf(collection))),
  async evidence(graph, { from, to }) {
    graph.evidence ??= embedded("evidence", ABOUT.collections.indexOf(graph.collection));
    return graph.evidence[`${from.number} ${to.number}`] ?? [];
  },
  // The books are at hand only while the page lies in its release.
  fileUrl(graph, lesson) {
    if (location.protocol !== "file:" || !/\/releases\/[^/]+\/explorer\.html$/.test(location.pathname)) return null;
    const parts = [graph.collection, ...lesson.file.split("/")];
    return `../../sources/collections/${parts.map(encodeURIComponent).join("/")}`;
  },
};

const source = ABOUT.isServed ? servedSource : embeddedSource;
