import { isDeepStrictEqual } from 'node:util';
import { replacementsOf } from '../../../../domain/booking/repeats.ts';
import { asOn, isInPause, occurrenceOn, oneOffOn } from '../../../../domain/booking/standingOrders.ts';
import type { StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import { endOrder } from '../../lifecycle/commands/endOrders.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import { type Booked, isUncollected, isUnstarted, lockBooked } from './bookedOrders.ts';
import { bookedAmong } from './bookOccurrences.ts';
import { type Calendar, calendarOf } from './calendar.ts';
import { correctBooked, isMovedByHand } from './correctBooked.ts';

/** A standing order before and after an edit. When only the holidays have changed, both are the same. */
interface Edit {
  before: StandingOrder;
  saved: StandingOrder;
  calendar: Calendar;
}

const rowOf = ({ saved }: Edit, { day }: Booked): { standing_order_id: number; day: string } => ({
  standing_order_id: saved.id,
  day,
});

/** Its date is then free to be booked again. */
async function withdraw(work: Work, edit: Edit, booked: Booked): Promise<void> {
  await endOrder(work, booked.order.id, 'cancel');
  await work.db
    .deleteFrom('standing_occurrences')
    .where((row) => row.and(rowOf(edit, booked)))
    .execute();
}

/** The date that the order stands for from now on. One that a person has changed or moved goes to the date that replaces its own. */
async function dateAfter(work: Work, edit: Edit, booked: Booked): Promise<string> {
  const { before, saved, calendar } = edit;
  if (occurrenceOn(saved, calendar.holidays, booked.day)) return booked.day;
  const change = oneOffOn(before, booked.day);
  if (!change && !isMovedByHand(booked, calendar.zone)) return booked.day;
  const heirs = replacementsOf(booked.day, before, saved).filter(
    (day) => day >= calendar.today && isDeepStrictEqual(oneOffOn(saved, day), change),
  );
  const taken = await bookedAmong(work, saved, heirs);
  const day = heirs.find((each) => !taken.has(each));
  if (!day) return booked.day;
  await work.db
    .updateTable('standing_occurrences')
    .set({ day })
    .where((row) => row.and(rowOf(edit, booked)))
    .execute();
  return day;
}

function isUnwanted({ saved, calendar }: Edit, booked: Booked): boolean {
  const occurrence = occurrenceOn(saved, calendar.holidays, booked.day);
  if (saved.paused || !occurrence || occurrence.state === 'skipped') return true;
  // Whoever moved the order itself to another day has chosen that day.
  if (!booked.booked_for.startsWith(booked.order.day)) return isInPause(saved, booked.order.day);
  return occurrence.state !== 'due';
}

const changesSite = ({ before, saved }: Edit): boolean =>
  before.place_id !== saved.place_id || before.company_id !== saved.company_id;

/** A route loads at one site, so no correction can move its orders to another. */
function refuseUnplanning(booked: readonly Booked[]): void {
  const numbers = booked.filter(({ isPlanned }) => isPlanned).map(({ order }) => order.number);
  if (numbers.length > 0) throw conflict('standing_order_planned', { numbers: numbers.join(', ') });
}

async function follow(work: Work, edit: Edit, found: Booked, isOneOff: boolean): Promise<void> {
  const { before, saved, calendar } = edit;
  const booked = { ...found, day: await dateAfter(work, edit, found) };
  const mayWithdraw = isUnstarted(booked.order, calendar.today);
  if (mayWithdraw && isUnwanted(edit, booked)) return withdraw(work, edit, booked);

  const occurrence = occurrenceOn(saved, calendar.holidays, booked.day);
  if (!occurrence || !(mayWithdraw || booked.isPlanned || (isOneOff && isUncollected(booked.order)))) return;
  const [was, is] = [asOn(before, found.day), asOn(saved, booked.day)];
  const needsBooking = changesSite(edit) || before.assign_policy !== saved.assign_policy;
  const canBeBooked = `${occurrence.due_on}T${is.job_time}` > calendar.localNow;
  if (needsBooking && canBeBooked && !booked.isPlanned && !isMovedByHand(booked, calendar.zone))
    return withdraw(work, edit, booked);
  await correctBooked(work, booked, { was, is, occurrence, isOneOff }, calendar.zone);
}

/** The dates that have gained, lost or altered a one-off change, and not by being replaced. */
function changedDates({ before, saved }: Edit): string[] {
  const contents = (standing: StandingOrder): unknown[] =>
    standing.changed_dates.map(({ day }) => oneOffOn(standing, day));
  if (isDeepStrictEqual(contents(before), contents(saved))) return [];
  const days = [...before.changed_dates, ...saved.changed_dates].map(({ day }) => day);
  return days.filter((day) => !isDeepStrictEqual(oneOffOn(before, day), oneOffOn(saved, day)));
}

/** Brings its booked orders into line: each is corrected, or withdrawn for `bookDue` to book afresh if it is still wanted. */
export async function followChanges(
  work: Work,
  saved: StandingOrder,
  calendar: Calendar,
  before = saved,
): Promise<void> {
  const edit = { before, saved, calendar };
  const oneOffs = changedDates(edit);
  const booked = await lockBooked(work, saved, oneOffs);
  if (changesSite(edit)) refuseUnplanning(booked);
  for (const each of booked) await follow(asSystem(work), edit, each, oneOffs.includes(each.day));
}

/** For a locked standing order that is about to go. */
export async function withdrawAll(work: Work, standing: StandingOrder): Promise<void> {
  await followChanges(work, { ...standing, paused: true }, await calendarOf(work, standing));
}
