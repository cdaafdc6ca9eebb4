// The model's own words. Nothing in this folder imports the product, so that the two cannot share a mistake.
import { DateTime } from 'luxon';

const ZONE = 'Europe/London';
export const METRES_A_MILE = 1609.344;

export const STEPS = [
  'assigned',
  'order_arrived',
  'pickup_started',
  'pickup_arrived',
  'pickup_done',
  'delivery_started',
  'delivery_arrived',
  'delivery_done',
];

export const hasReached = (status, step) => STEPS.indexOf(status) >= STEPS.indexOf(step);
export const isWaiting = (status) => ['open', 'dispatching', 'queued'].includes(status);
export const hasEnded = (status) => ['delivery_done', 'order_cancelled', 'archived'].includes(status);
export const isUnderWay = (status) => STEPS.includes(status) && !hasEnded(status);
export const isToCollect = (status) => isUnderWay(status) && !hasReached(status, 'pickup_done');
export const isOnBoard = (status) => isUnderWay(status) && hasReached(status, 'pickup_done');

export const local = (instant) => DateTime.fromISO(instant, { zone: ZONE });
export const dayOf = (instant) => local(instant).toISODate();
export const daysAfter = (day, days) => local(day).plus({ days }).toISODate();
export const minutesAfter = (instant, minutes) =>
  new Date(Date.parse(instant) + minutes * 60_000).toISOString();
export const minutesBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / 60_000;

export const sum = (list, amountOf = (amount) => amount) =>
  list.reduce((total, each) => total + amountOf(each), 0);
export const percentOf = (amount, percent) => Math.round((amount * percent) / 100);
