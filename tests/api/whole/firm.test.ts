// Random days through the real API, judged after every step by a model that shares no code with the product.
import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { COMMANDS } from '../../wholeFirm/commands/index.ts';
import { anyDay, daysOfSeed, deal } from '../../wholeFirm/deal.ts';
import { playDay } from '../../wholeFirm/play.ts';
import { UNTRIED, WATCHED } from '../../wholeFirm/untried.ts';

const server = useServer();

const { FIRM_SEED = 1, FIRM_DECKS = 1, FIRM_FREE = 2, FIRM_DAY, FIRM_SHRINK } = process.env;
const seeds = Array.from({ length: Number(FIRM_DECKS) }, (_, index) => Number(FIRM_SEED) + index);

/** A command that was refused each time is dealt again, so often at most. */
const MOST_REDEALS = 5;

async function play(day, name, tally) {
  const property = fc.asyncProperty(anyDay, async (each) => void (await playDay(server, each, tally)));
  const { failed, errorInstance } = await fc.check(property, {
    examples: [[day]],
    numRuns: 1,
    endOnFailure: !FIRM_SHRINK,
  });
  if (!failed) return;
  errorInstance.message = `${name}, after ${tally.steps} steps in all: ${errorInstance.message}`;
  throw errorInstance;
}

test.each(seeds)(
  'money, goods and stories hold after every step of the days of seed %i',
  { timeout: 3_600_000 },
  async (seed) => {
    const tally = { days: 0, steps: 0, calls: 0, orders: 0, accepted: new Set() };
    for (const [index, day] of daysOfSeed(seed, Number(FIRM_FREE)).entries())
      if (!FIRM_DAY || Number(FIRM_DAY) === index + 1)
        await play(day, `FIRM_SEED=${seed} FIRM_FREE=${FIRM_FREE} FIRM_DAY=${index + 1}`, tally);
    if (FIRM_DAY) return;

    const neverAccepted = () => Object.keys(COMMANDS).filter((name) => !tally.accepted.has(name));
    for (let redeal = 1; redeal <= MOST_REDEALS && neverAccepted().length > 0; redeal++)
      for (const day of deal(
        [...neverAccepted(), ...neverAccepted()].map((name) => [name]),
        1000 * seed + redeal,
      ))
        await play(
          day,
          `FIRM_SEED=${seed} FIRM_FREE=${FIRM_FREE}, in a day of the commands left over`,
          tally,
        );
    expect(neverAccepted(), 'commands that were never accepted').toEqual([]);
    if (seeds.length > 1)
      console.log(
        `Seed ${seed}: ${tally.days} days, ${tally.steps} steps, ${tally.calls} calls, ${tally.orders} orders`,
      );
  },
);

test('each route that changes orders, goods or money is tried by a command, or listed with a reason', () => {
  const routes = server.http.accessRules.map(({ method, url }) => `${method} ${url.replace('/api/v2', '')}`);
  const tried = Object.values(COMMANDS).flatMap(({ route }) => route ?? []);
  const untried = Object.values(UNTRIED).flat();
  const changing = routes.filter((route) => !/^(GET|HEAD)/.test(route) && WATCHED.test(route.split(' ')[1]));
  expect(changing.filter((route) => !tried.includes(route)).sort()).toEqual(untried.sort());
  expect(routes).toEqual(expect.arrayContaining(tried));
});

test('the model imports nothing of the product, nor of the rest of the tests', () => {
  const folder = new URL('../../wholeFirm/model/', import.meta.url);
  const imports = readdirSync(folder).flatMap((name) =>
    readFileSync(new URL(name, folder), 'utf8').match(/(?<=from ')[^']+/g),
  );
  expect(imports.filter((path) => !/^(\.\/\w+\.ts|luxon)$/.test(path))).toEqual([]);
});
