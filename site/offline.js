// A service worker. It keeps the latest copy of the page, and gives that when the server cannot.

const page = new URL("./", location.href).href;

/** @type {(request: Request | string) => Promise<Response>} */
async function fetchAndKeep(request) {
  const response = await fetch(request);
  if (response.ok) await (await caches.open("mipsoc")).put(page, response.clone()).catch(() => {});
  return response;
}

/** @typedef {Event & {request: Request, waitUntil(work: Promise<unknown>): void, respondWith(response: Promise<Response>): void}} WorkerEvent */

addEventListener("install", (event) =>
  /** @type {WorkerEvent} */ (event).waitUntil(fetchAndKeep(`${page}index.html`)),
);

addEventListener("fetch", (given) => {
  const event = /** @type {WorkerEvent} */ (given);
  if (![page, `${page}index.html`].includes(event.request.url.replace(/[?#].*/, ""))) return;
  event.respondWith(
    fetchAndKeep(event.request)
      .catch(() => Response.error())
      .then(async (response) => {
        const failed = response.type === "error" || response.status >= 400;
        return (failed && (await caches.match(page))) || response;
      }),
  );
});
