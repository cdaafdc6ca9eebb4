import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from 'graphql-ws';
import pg from 'pg';
import WebSocket from 'ws';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { postgresUrl, startPostgres } from '../../support/postgres.ts';
import { startProcess, WITH_ADMIN } from '../../support/serverProcess.ts';

/** `fetch` costs the generator several times what this does. */
function senderTo(url) {
  const agent = new Agent({ keepAlive: true, maxSockets: 256 });
  const { port } = new URL(url);
  return (token, method, path, body) =>
    new Promise((resolve, reject) => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      request({ agent, host: '127.0.0.1', port, method, path, headers }, (reply) => {
        reply.resume().on('end', () => {
          if (reply.statusCode < 300) resolve();
          else reject(new Error(`${method} ${path} answered ${reply.statusCode}`));
        });
      })
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
}

/** The built server in a process of its own, on a new store that syncs each commit, with one firm. */
export async function onStage(kind, run, main) {
  const postgres = kind === 'postgres' ? startPostgres({ durable: true }) : undefined;
  if (kind === 'postgres' && !postgres) throw new Error("PostgreSQL's initdb is not on PATH.");
  const dataDir = mkdtempSync(join(tmpdir(), 'waybill-load-'));
  const databaseUrl = postgres && postgresUrl(postgres.socketFolder, 'postgres');
  const pool = postgres && new pg.Pool({ connectionString: databaseUrl });
  const server = await startProcess({ dataDir, databaseUrl }, WITH_ADMIN, [], main);
  const sockets = [];

  /** Resolves once it is listening. */
  async function subscribe(app_token, query, onData) {
    const url = `${server.url.replace('http', 'ws')}/graphql`;
    const client = createClient({ url, webSocketImpl: WebSocket, connectionParams: { app_token } });
    sockets.push(client);
    client.subscribe({ query }, { next: ({ data }) => onData(data), error: console.error, complete() {} });
    await client.iterate({ query: '{ __typename }' }).next();
  }

  try {
    const admin = await signIn(() => server.url, ADMIN_EMAIL);
    const firm = await createFirm(() => server.url, admin);
    return await run({ server, pool, admin, firm, subscribe, send: senderTo(server.url) });
  } finally {
    await Promise.all(sockets.map((client) => client.dispose()));
    await server.kill('SIGTERM');
    await pool?.end();
    postgres?.stop();
    rmSync(dataDir, { recursive: true, force: true });
  }
}

/** Gives a function that says what share of the machine this process has taken since. */
export function generatorShare() {
  const [usage, began] = [process.cpuUsage(), performance.now()];
  return () => {
    const { user, system } = process.cpuUsage(usage);
    const share = (user + system) / 1000 / (performance.now() - began) / availableParallelism();
    return `the generator took ${Math.round(100 * share)}% of the cores`;
  };
}

export const residentMegabytes = (pid) =>
  Math.round(Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024);
