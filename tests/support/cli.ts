import { execFile } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { environment, MAIN, SHORT_RUN, startProcess } from './serverProcess.ts';

/** Runs a built `waybill` command to its end. */
export function waybill(args, { env, input } = {}) {
  return new Promise((resolve) => {
    const options = { env: environment(env), maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [SHORT_RUN, MAIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}

export const waybillOn = ({ dataDir, databaseUrl }, ...args) =>
  waybill([...args, '--data', dataDir], { env: databaseUrl && { DATABASE_URL: databaseUrl } });

/** `waybill serve` as a process of its own, until the test ends or kills it. */
export async function serve(store, env) {
  const server = await startProcess(store, env);
  onTestFinished(() => server.kill());
  return server;
}
