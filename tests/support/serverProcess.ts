import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { ADMIN_EMAIL, PASSWORD } from './firm.ts';

export const MAIN = fileURLToPath(new URL('../../dist/server/cli/main.js', import.meta.url));
export const WITH_ADMIN = { WAYBILL_ADMIN_EMAIL: ADMIN_EMAIL, WAYBILL_ADMIN_PASSWORD: PASSWORD };

/** A short run ends before optimising the embedded store's WebAssembly has paid for itself. */
export const SHORT_RUN = '--liftoff-only';

export const environment = (env) => ({ PATH: process.env.PATH, ...env });

/** The built `waybill serve`, as a process of its own. `kill` gives its exit code and signal. */
export async function startProcess(
  { dataDir, databaseUrl },
  env = WITH_ADMIN,
  flags = [],
  main = MAIN,
  node = process.execPath,
) {
  const child = spawn(node, [main, 'serve', '--port', '0', '--data', dataDir, ...flags], {
    env: environment({ ...env, ...(databaseUrl && { DATABASE_URL: databaseUrl }) }),
  });
  const exited = once(child, 'exit');
  const kill = (signal = 'SIGKILL') => {
    child.kill(signal);
    return exited;
  };
  let output = '';
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const [, address] = /ready at (\S+)\n/.exec(output) ?? [];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(output)));
  });
  return { url, pid: child.pid, kill, output: () => output };
}
