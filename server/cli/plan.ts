import { Command, InvalidArgumentError, Option } from 'commander';
import type { PlanOptions, Progress } from '../modules/geo/planner/planRoutes.ts';
import type { readVroomFile as ReadVroomFile } from '../modules/geo/planner/vroom/readFile.ts';
import { InvalidProblem } from '../planning/routes/validateProblem.ts';
import { wholeNumber } from './options.ts';

const INPUT_ERROR = 2;
const PROGRESS_EVERY_MS = 2000;

function seconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 86400.');
}

function progressPrinter(): (progress: Progress) => void {
  let printed = Date.now();
  return ({ done, cost, unplanned }) => {
    if (Date.now() - printed < PROGRESS_EVERY_MS) return;
    printed = Date.now();
    console.error(`${Math.round(done * 100)}%: cost ${cost}, ${unplanned} unassigned`);
  };
}

type PlanFlags = PlanOptions & { map?: string; router?: string };

function webAddress(text: string): string {
  if (/^https?:$/.test(URL.parse(text)?.protocol ?? '')) return text;
  throw new InvalidArgumentError('It must begin with http:// or https://.');
}

async function read(
  file: string,
  { map, router }: PlanFlags,
  signal: AbortSignal,
): ReturnType<typeof ReadVroomFile> {
  const { readVroomFile } = await import('../modules/geo/planner/vroom/readFile.ts');
  const { byEstimate, byMap, byRouter } = await import('../modules/geo/planner/vroom/measures.ts');
  const found = await (map
    ? byMap(map, signal, (measure) => readVroomFile(file, measure))
    : readVroomFile(file, router ? byRouter(router) : byEstimate));
  if (found.hasMatrices && (map || router))
    throw new InvalidProblem(`matrices: cannot be used with ${map ? '--map' : '--router'}`);
  if (!found.hasMatrices && !map && !router)
    console.error('There are no matrices, so travel times are estimates. For roads, add --map or --router.');
  return found;
}

async function solve(file: string, flags: PlanFlags): Promise<object> {
  const { writePlan } = await import('../modules/geo/planner/vroom/writePlan.ts');
  const { planRoutes } = await import('../modules/geo/planner/planRoutes.ts');
  const { map, router: _, ...options } = flags;
  const interrupt = new AbortController();
  const listen = (): unknown => process.once('SIGINT', () => interrupt.abort());
  // With a map there is a folder to delete first. Otherwise Ctrl-C simply ends the reading.
  if (map) listen();
  const { tasks, problem } = await read(file, flags, interrupt.signal);
  if (!map) listen();
  const plan = await planRoutes(problem, {
    ...options,
    signal: interrupt.signal,
    onProgress: progressPrinter(),
  });
  return writePlan(
    tasks,
    plan,
    Object.values(problem.travel).every(({ distances }) => distances),
  );
}

async function plan(file: string, options: PlanFlags): Promise<void> {
  try {
    console.log(JSON.stringify(await solve(file, options)));
  } catch (error) {
    if (!(error instanceof InvalidProblem)) throw error;
    console.log(JSON.stringify({ code: INPUT_ERROR, error: error.message }));
    console.error(`error: ${error.message}`);
    process.exitCode = INPUT_ERROR;
  }
}

export function planCommand(): Command {
  return new Command('plan')
    .description("Plan routes: VROOM's JSON in, VROOM's JSON out. Ctrl-C gives the best plan so far.")
    .argument('<file>', 'the problem; - is standard input')
    .option('--seconds <s>', 'how long to search (default: 1 for each 100 stops, from 2 to 50)', seconds)
    .option(
      '--iterations <n>',
      'search this many steps, so that a seed repeats exactly',
      wholeNumber(0, 1e12),
    )
    .option('--seed <n>', 'starts the random choices', wholeNumber(0, 2 ** 32 - 1), 1)
    .option('--threads <n>', 'searches at once (default: one for each core, up to 8)', wholeNumber(1, 64))
    .addOption(
      new Option('--map <file>', 'an .osm.pbf whose roads give the travel times').conflicts('router'),
    )
    .option('--router <url>', 'a Valhalla or OSRM server that gives them', webAddress)
    .action(plan);
}
