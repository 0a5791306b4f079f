// Talking to the table, always as this page's own seat.

const seat = new URLSearchParams(location.search).get("seat");
const PATIENCE = 30_000;
const SILENCE = 12_000; // the table pings every five seconds

export function address(path, query = {}) {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries({ ...query, seat })) {
    if (value) url.searchParams.set(name, value);
  }
  return url;
}

// Resolves to the answer's text, or throws an error whose message is fit to show.
export async function ask(path, query, body) {
  const request = { headers: { Accept: "application/json" } };
  if (AbortSignal.timeout) request.signal = AbortSignal.timeout(PATIENCE);
  if (body !== undefined) {
    request.method = "POST";
    request.body = body instanceof Blob ? body : JSON.stringify(body);
  }
  let response, text;
  try {
    response = await fetch(address(path, query), request);
    text = await response.text();
  } catch {
    throw new Error("The table did not answer. When it is back, this page will show where things stand.");
  }
  if (response.ok) return text;
  const told = response.headers.get("Content-Type") === "application/json";
  throw new Error(told ? JSON.parse(text).message : `The table could not do that (${response.status}).`);
}

// Follows the fight, through lost connections, sleeping phones and restarts.
export function follow({ onParts, onOnline }) {
  let source, timer;

  function stop() {
    source?.close();
    clearTimeout(timer);
  }

  function lost() {
    stop();
    onOnline(false);
    timer = setTimeout(connect, 1000);
  }

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE);
  }

  async function failed() {
    lost();
    // A stream does not say why it failed. If the link has gone, the page will.
    const answer = await fetch(address("/api/fight"), { method: "HEAD" }).catch(() => null);
    if (answer?.status === 401 || answer?.status === 404) location.reload();
  }

  function connect() {
    stop();
    // A browser allows one site only six connections, so a tab out of sight gives its own up.
    if (document.hidden) return;
    source = new EventSource(address("/live"));
    source.addEventListener("parts", (event) => {
      heard();
      onOnline(true);
      onParts(JSON.parse(event.data));
    });
    source.addEventListener("ping", heard);
    source.addEventListener("ended", () => {
      stop();
      timer = setTimeout(() => location.reload(), 300);
    });
    source.addEventListener("error", failed);
    heard();
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("beforeunload", () => {
    stop();
    timer = setTimeout(connect, 500); // a download leaves the page where it is
  });
  connect();
}
