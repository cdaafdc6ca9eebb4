import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { limitFailures } from '../../platform/limits/limitFailures.ts';
import { forbidden, invalid } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import { reading } from '../../platform/work/work.ts';
import { hasClosed, postcodeKeyOf, type TrackingPath, trackedOrder } from './trackedOrder.ts';

const plain = (postcode: string): string =>
  postcode
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Gives a key to the order to someone who knows its postcode. */
export async function unlockTracking(
  app: App,
  path: TrackingPath,
  typed: string,
  clientAddress: string,
): Promise<string> {
  const anyone = reading(app, null);
  const order = await trackedOrder(anyone, path);
  if (hasClosed(anyone, order)) throw forbidden('tracking_closed');

  const limits = [
    { name: 'postcodes for an order', key: order.id, failures: 5, seconds: 3600 },
    // Against one postcode tried on order after order.
    { name: 'postcodes from a client', key: clientAddress, failures: 30, seconds: 900 },
  ];
  return limitFailures(app, limits, async () => {
    const postcode = plain(mainJob(await jobsOf(anyone, order.id), 'delivery').postal_code ?? '');
    if (!postcode || postcode !== plain(typed)) throw invalid({ postal_code: 'wrong_postcode' });
    return postcodeKeyOf(order);
  });
}
