import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { ADMIN_EMAIL, PASSWORD } from './firm.ts';

export const MAIN = fileURLToPath(new URL('../../dist/server/cli/main.js', import.meta.url));
export const WITH_ADMIN = { WAYBILL_ADMIN_EMAIL: ADMIN_EMAIL, WAYBILL_ADMIN_PASSWORD: PASSWORD };

const environment = (env) => ({ PATH: process.env.PATH, ...env });

/** Runs a built `waybill` command to its end. */
export function waybill(args, { env, input } = {}) {
  return new Promise((resolve) => {
    const options = { env: environment(env), maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [MAIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}

/** `waybill serve` as a process of its own, until the test ends or kills it. */
export async function serve({ dataDir, databaseUrl }, env = WITH_ADMIN) {
  const child = spawn(process.execPath, [MAIN, 'serve', '--port', '0', '--data', dataDir], {
    env: environment({ ...env, ...(databaseUrl && { DATABASE_URL: databaseUrl }) }),
  });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL') && exited;
  onTestFinished(kill);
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
  return { url, kill, output: () => output };
}
