import { sql } from 'kysely';
import { groupBy } from '../../../../domain/collections/lists.ts';
import { firstFew } from '../../../../domain/text/firstFew.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import type { DriverPush } from './sendPushes.ts';
import { sendPushes } from './sendPushes.ts';

const STOP_SECONDS = 3600;

/** One push for each driver, however many orders they are to stop on. */
export async function pushStops(app: App): Promise<void> {
  const { rows } = await sql<{ user_id: number; number: string }>`
    update notifications set pushed = true where kind = 'stop' and not pushed
    returning user_id, (select number from orders where id = order_id) as number`.execute(app.db);
  const pushes = [...groupBy(rows, ({ user_id }) => user_id)].map(
    ([driverId, own]): DriverPush => ({
      driverId,
      compose: (language) => ({
        title: translate(language, 'driver.stop.title', {
          number: firstFew(own.map(({ number }) => number)),
        }),
        body: translate(language, 'driver.stop.why'),
        seconds: STOP_SECONDS,
      }),
    }),
  );
  await sendPushes(app, pushes);
}
