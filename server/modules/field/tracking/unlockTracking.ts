import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { code, email, optional } from '../../../../domain/entities/fields.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { forNetwork } from '../../platform/limits/callers.ts';
import { countLook } from '../../platform/limits/countLook.ts';
import { type Limit, limitFailures } from '../../platform/limits/limitFailures.ts';
import { forbidden, invalid, notFound, Refusal } from '../../platform/refusals/refusal.ts';
import { reading } from '../../platform/work/work.ts';
import { contactKeyOf, findTrackedOrder, hasClosed, nameOfPath, type TrackingPath } from './trackedOrder.ts';

const HOUR = 3600;
const DAY = 24 * HOUR;

export const unlockInput = z.object({ phone_digits: optional(code()), email: optional(email()) });

type Guess = { field: 'phone_digits' | 'email'; text: string };

/** One at a time, as both together would be two guesses for the price of one. */
function readGuess({ phone_digits, email }: z.output<typeof unlockInput>): Guess {
  if (email && !phone_digits) return { field: 'email', text: email };
  if (email || !phone_digits) throw invalid({ phone_digits: 'digits_or_email' });
  const text = phone_digits.normalize('NFKC').replace(/[\s.-]/g, '');
  if (!/^\d{4}$/.test(text)) throw invalid({ phone_digits: 'four_digits' });
  return { field: 'phone_digits', text };
}

/** Counted by the path, so that an order that does not exist runs out of tries as one that does. */
function limitsFor(address: string, path: TrackingPath, { field }: Guess): Limit[] {
  const key = nameOfPath(path);
  // Four digits are few enough to be found by patience, or by one guess at each of many orders from many addresses.
  const forDigits = [
    { name: 'phone digits of an order', key, failures: 10, seconds: 30 * DAY },
    { name: 'phone digits of a company', key: path.company_id, failures: 300, seconds: DAY },
  ];
  return [
    ...forNetwork(address, { name: 'unlocks by a network', failures: 20, seconds: HOUR }),
    { name: 'unlocks of an order', key, failures: 5, seconds: HOUR },
    ...(field === 'phone_digits' ? forDigits : []),
  ];
}

const isRight = ({ field, text }: Guess, { email, phone }: Job): boolean =>
  text === (field === 'email' ? email?.toLowerCase() : phone?.replace(/\D/g, '').slice(-4));

/**
 * Gives a key to the order to someone who knows its customer's email, or the end of their phone number.
 * A postcode would not do, as a whole town may share one.
 */
export function unlockTracking(
  request: FastifyRequest,
  path: TrackingPath,
  input: z.output<typeof unlockInput>,
): Promise<string> {
  const { app } = request.server;
  const guess = readGuess(input);
  return limitFailures(app, limitsFor(request.ip, path, guess), async () => {
    const anyone = reading(app, null);
    const order = await findTrackedOrder(anyone, path);
    if (order && !hasClosed(anyone, order)) {
      const delivery = mainJob(await jobsOf(anyone, order.id), 'delivery');
      if (isRight(guess, delivery)) return contactKeyOf(order, delivery);
    }
    // Which refusal it is tells whether the order exists.
    await countLook(request, nameOfPath(path)).catch((error: unknown) => {
      // The right answer would still open it, so a customer must not be told to wait.
      throw error instanceof Refusal && error.status === 429
        ? new Refusal(429, 'no_match', error.params)
        : error;
    });
    if (!order) throw notFound('order_not_found');
    throw hasClosed(anyone, order)
      ? forbidden('tracking_closed')
      : invalid({ [guess.field]: 'not_this_delivery' });
  });
}
