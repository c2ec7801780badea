import { once } from "node:events";
import { createServer } from "node:http";
import { afterEach } from "vitest";

const servers = [];

afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

/** Starts a server on loopback for the length of one test. */
export async function listen(handler, create = createServer, scheme = "http") {
  const requests = [];
  const server = create((request, response) => {
    requests.push(request);
    handler(request, response);
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return { server, host, origin: `${scheme}://${host}`, requests, paths: () => requests.map(({ url }) => url) };
}
