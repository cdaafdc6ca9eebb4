import { sql } from 'kysely';
import { RISKS } from '../../../../domain/orders/risks.ts';
import { nextVersion } from '../../../db/expressions.ts';
import { queueMessages } from '../../lifecycle/events/queueMessages.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import { IS_STILL_LEFT } from '../../lifecycle/goods/leftAtDepot.ts';
import { updateRisks } from '../../lifecycle/orders/updateRisks.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact, type Work } from '../../platform/work/work.ts';
import { overdueDrivers, watchSilence } from './silentDrivers.ts';

/** A ticket that nobody has taken goes when its cause does, so the list holds only what still needs a person. */
async function closeSettledTickets(work: Work): Promise<void> {
  const closed = await work.db
    .updateTable('tickets')
    .set({ status: 'closed', version: nextVersion, updated_at: work.now })
    .where('status', '=', 'open')
    .where('owner_id', 'is', null)
    .where('kind', 'in', [...RISKS, 'goods_left'])
    .where(
      sql<boolean>`case kind
        when 'driver_silent' then not exists (select from driver_states where user_id = driver_id and silent_since is not null)
        when 'goods_left' then not ${IS_STILL_LEFT}
        else not exists (select from orders where id = order_id and kind = any(risks)) end`,
    )
    .returning('id')
    .execute();
  for (const { id } of closed) work.announce('tickets', id);
}

/** Keeps each live order's `risks` true, and raises a ticket for each new one. A risk is no edit, so the version stays. */
export async function watchRisks(app: App): Promise<void> {
  const overdue = await overdueDrivers(reading(app, null));
  await transact(app, null, async (work) => {
    const silent = await watchSilence(work, overdue);
    for (const { id, risks, before } of await updateRisks(work, silent)) {
      work.announce('orders', id);
      const fresh = risks.filter((risk) => risk !== 'driver_silent' && !before.includes(risk));
      for (const risk of fresh) await raiseTicket(work, risk, id);
      if (risks.includes('late') && !before.includes('late'))
        await queueMessages(work, 'running_late', sql`orders.id = ${id}`);
    }
    await closeSettledTickets(work);
  });
}
