import { ADMIN_EMAIL } from '../support/firm.ts';
import { checkFirm } from './checks/index.ts';
import { closeFirm } from './closeFirm.ts';
import { COMMANDS } from './commands/index.ts';
import { Day } from './Day.ts';
import { diceOf } from './dice.ts';
import { local, minutesBetween } from './model/basics.ts';
import { openFirm } from './openFirm.ts';
import { watchStore } from './storeMarks.ts';

/** Each firm opens at nine, so that a day goes the same way whichever days came before it. */
async function waitForMorning(server) {
  const morning = local(server.now()).plus({ days: 1 }).set({ hour: 9, minute: 0, second: 0 });
  await server.pass(60 * minutesBetween(server.now(), morning.toISO()));
  server.admin = await server.signIn(ADMIN_EMAIL);
}

async function playStep(day, { name, dice, follows }, tally) {
  day.server.tick(60);
  Object.assign(day, { command: COMMANDS[name], dice: diceOf(dice), follows, isDone: false });
  await day.command.play(day, day.dice);
  if (day.isDone) tally.accepted.add(name);
  await checkFirm(day);
  tally.steps++;
}

/** Throws at the first check that fails, with the day so far in plain words. */
export async function playDay(server, { terms, steps }, tally) {
  await waitForMorning(server);
  const storeMarks = await watchStore(server.app.db);
  const day = new Day(server, await openFirm(server, diceOf(terms)), storeMarks);
  const { cards, payRates, plans } = day.model;
  day.story.push(`Terms: ${JSON.stringify({ cards: [...cards.values()], payRates, plans: [...plans] })}`);
  try {
    for (const [index, step] of steps.entries()) {
      day.story.push(`  ${index + 1}. ${step.name}`);
      await playStep(day, step, tally);
    }
    day.story.push('  Closing');
    await closeFirm(day);
  } catch (cause) {
    cause.message = `${cause.message}\n\n${day.story.join('\n')}\n\n${cause.message}`;
    throw cause;
  }
  tally.days++;
  tally.calls += day.calls;
  tally.orders += day.model.orders.length;
  return day.story;
}
