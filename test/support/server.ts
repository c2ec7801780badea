import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** Starts a server on loopback for the length of one test. */
export async function listen(handler, create = createServer, scheme = "http") {
  const requests = [];
  const server = create((request, response) => {
    requests.push(request);
    handler(request, response);
  });
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return { server, host, origin: `${scheme}://${host}`, requests, paths: () => requests.map(({ url }) => url) };
}

export const reply =
  (status, body = "", headers = {}) =>
  (_, response) =>
    response.writeHead(status, headers).end(body);
export const redirect = (location) => reply(302, "", { location });
export const html = (body, status = 200, headers = {}) =>
  reply(status, body, { "content-type": "text/html", ...headers });
const handlerOf = (route) => (typeof route === "function" ? route : reply(200, route));
/** Answers with each route in turn, and then keeps to the last. */
export const sequence =
  (...routes) =>
  (request, response) =>
    handlerOf(routes.length > 1 ? routes.shift() : routes[0])(request, response);

/** `routesFor(origin)` maps paths, or `*`, to bodies or handlers. */
export async function serve(routesFor = () => ({}), ...how) {
  const site = await listen(
    (request, response) => handlerOf(routes[request.url] ?? routes["*"] ?? reply(404))(request, response),
    ...how,
  );
  const routes = routesFor(site.origin);
  return site;
}
