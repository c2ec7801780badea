// A MariaDB server on loopback, with the database and the user that the recipe's service has.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { freePort } from "../../src/commands/addresses.js";

export interface Database {
  /** Its host and port. */
  readonly address: string;
  readonly stop: () => Promise<void>;
}

const FIRST_STATEMENTS = `CREATE DATABASE wordpress;
GRANT ALL ON wordpress.* TO wordpress@'127.0.0.1' IDENTIFIED BY 'wordpress';
`;

/** Keeps all its files in `folder`, which must not exist yet. */
export async function startMariaDb(folder: string): Promise<Database> {
  const common = ["--no-defaults", `--datadir=${join(folder, "data")}`, "--skip-name-resolve"];
  mkdirSync(folder);
  writeFileSync(join(folder, "first.sql"), FIRST_STATEMENTS);
  execFileSync("mariadb-install-db", [...common, "--skip-test-db", "--force"], { stdio: "pipe" });

  const port = await freePort();
  const options = [
    ...common,
    `--user=${userInfo().username}`,
    "--bind-address=127.0.0.1",
    `--port=${port}`,
    "--socket=socket",
    `--init-file=${join(folder, "first.sql")}`,
  ];
  // With --pdeathsig, Linux ends the server when this process ends, even if it was killed.
  const server = spawn("setpriv", ["--pdeathsig=KILL", "/usr/sbin/mariadbd", ...options], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(server, "close");
  let log = "";
  await new Promise<void>((resolve, reject) => {
    server.stderr.on("data", (chunk: Buffer) => {
      log += chunk.toString();
      if (log.includes("ready for connections")) resolve();
    });
    closed.then(() => reject(new Error(`MariaDB did not start:\n${log}`)), reject);
  });
  return {
    address: `127.0.0.1:${port}`,
    async stop() {
      server.kill("SIGKILL");
      await closed;
    },
  };
}
