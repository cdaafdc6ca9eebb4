import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** Starts `name`, a module beside `importer`, in a process of its own. It is sent `task`, and must end on `disconnect`. */
export function startChild(
  importer: string,
  name: string,
  task: object,
  env: NodeJS.ProcessEnv = {},
): ChildProcess {
  const isBuilt = importer.endsWith('.js');
  const child = fork(fileURLToPath(new URL(name + (isBuilt ? '.js' : '.ts'), importer)), {
    execArgv: isBuilt ? [] : ['--import', 'tsx'],
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  // A child that cannot be reached has ended, and says so by its `close`.
  child.on('error', () => {}).send(task);
  return child;
}
