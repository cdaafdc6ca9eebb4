import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { RoutingProblem } from '../../../../planning/routes/problem.ts';
import { InvalidProblem } from '../../../../planning/routes/validateProblem.ts';
import { parseVroom } from './input.ts';
import { type Measure, Places } from './places.ts';
import { readProblem } from './readProblem.ts';
import type { Tasks } from './writePlan.ts';

const LARGEST_FILE_MB = 400;

function refuseLarge(bytes: number): void {
  if (bytes > LARGEST_FILE_MB * 1e6)
    throw new InvalidProblem(`The problem is over the limit of ${LARGEST_FILE_MB} MB`);
}

async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  if (file !== '-') refuseLarge((await stat(file)).size);
  let bytes = 0;
  for await (const chunk of file === '-'
    ? process.stdin
    : createReadStream(file, { highWaterMark: 2 ** 22 })) {
    bytes += chunk.length;
    refuseLarge(bytes);
    yield chunk;
  }
}

/** `-` is standard input. */
export async function readVroomFile(
  file: string,
  measure: Measure,
): Promise<{ tasks: Tasks; problem: RoutingProblem; hasMatrices: boolean }> {
  const input = parseVroom(
    await text(chunksOf(file)).catch((error: NodeJS.ErrnoException) => {
      throw error.code ? new InvalidProblem(`Cannot read ${file}: ${error.message}`) : error;
    }),
  );
  const { matrices, ...tasks } = input;
  const places = new Places(matrices, measure);
  return { tasks, problem: await readProblem(input, places), hasMatrices: !places.areMeasured };
}
