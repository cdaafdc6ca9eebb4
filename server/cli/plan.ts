import { Command, InvalidArgumentError } from 'commander';
import type { PlanOptions, Progress } from '../modules/geo/planner/planRoutes.ts';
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

async function solve(file: string, options: PlanOptions): Promise<object> {
  const { readVroomFile } = await import('../modules/geo/planner/vroom/readFile.ts');
  const { writePlan } = await import('../modules/geo/planner/vroom/writePlan.ts');
  const { planRoutes } = await import('../modules/geo/planner/planRoutes.ts');
  const { tasks, problem, estimated } = await readVroomFile(file);
  if (estimated)
    console.error('There are no matrices, so travel times are estimates from the straight line.');

  const interrupt = new AbortController();
  process.once('SIGINT', () => interrupt.abort());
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

async function plan(file: string, options: PlanOptions): Promise<void> {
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
    .action(plan);
}
