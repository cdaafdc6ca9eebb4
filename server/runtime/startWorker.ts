import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Starts `name`, a module beside `importer` (the caller's `import.meta.url`), in a thread of its own. */
export function startWorker(importer: string, name: string, options: WorkerOptions = {}): Worker {
  if (importer.endsWith('.js')) return new Worker(new URL(`${name}.js`, importer), options);

  // Benchmarks and `npm run dev` run from source, and a thread does not inherit their loader.
  const source = JSON.stringify(new URL(`${name}.ts`, importer).href);
  const load = `import('tsx/esm/api').then((tsx) => { tsx.register(); return import(${source}); })`;
  return new Worker(load, { ...options, eval: true });
}
