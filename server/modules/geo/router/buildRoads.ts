import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { createInterface } from 'node:readline';
import { tileBuilder } from './binaries.ts';
import { builderConfig } from './config.ts';

/** The lines that begin its stages, with the share of the time that has usually gone by then. */
const STAGES: [words: string, done: number][] = [
  ['Parsing relations', 0.25],
  ['Parsing nodes', 0.3],
  ['Creating graph edges', 0.4],
  ['Enhancing local graph', 0.55],
  ['HierarchyBuilder', 0.7],
  ['Creating shortcuts', 0.75],
  ['Validating', 0.92],
];

/** `signal` is the one that ended the program, if any did. */
export class BuildFailure extends Error {
  constructor(
    lastWords: string,
    readonly signal: NodeJS.Signals | null,
  ) {
    super(signal ?? lastWords);
  }
}

/** Makes Valhalla's graph of an `.osm.pbf` in the folder `tiles`. One core is left for dispatch. */
export async function buildRoads(
  file: string,
  tiles: string,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (done: number) => void } = {},
): Promise<void> {
  await mkdir(tiles, { recursive: true });
  const config = builderConfig(tiles, Math.min(4, Math.max(1, availableParallelism() - 1)));
  const builder = spawn(tileBuilder(), ['--inline-config', JSON.stringify(config), file], {
    signal,
    killSignal: 'SIGKILL',
  });
  let lastWords = '';
  for (const input of [builder.stdout, builder.stderr])
    createInterface({ input }).on('line', (line) => {
      const [, done] = STAGES.find(([words]) => line.includes(words)) ?? [];
      if (done) onProgress?.(done);
      lastWords =
        line
          .replace(/^.*\] /, '')
          .trim()
          .slice(0, 200) || lastWords;
    });
  const [code, killedBy] = await once(builder, 'close');
  if (code !== 0) throw new BuildFailure(lastWords, killedBy);
}
