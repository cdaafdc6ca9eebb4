import { sql } from 'kysely';
import { idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { json } from '../../../db/expressions.ts';
import type { Choice } from '../../../planning/rounds/decideRound.ts';
import { withdrawInvitations } from '../../lifecycle/drivers/invitations.ts';
import { logEvents } from '../../lifecycle/events/events.ts';
import type { StartedRound } from '../../lifecycle/orders/dispatchClock.ts';
import { startRounds } from '../../lifecycle/orders/dispatchClock.ts';
import type { Work } from '../../platform/work/work.ts';

async function startOffers(work: Work, choices: readonly Choice[]): Promise<(Choice & StartedRound)[]> {
  const wanted = choices.map(({ order_id, version, rules }) => ({
    id: order_id,
    version,
    most_rounds: rules.max_dispatch_iterations,
    expires_at: addSeconds(work.now, rules.invite_timeout),
  }));
  const started = keyedById(await startRounds(work, wanted));
  return choices.flatMap((choice) => {
    const round = started.get(choice.order_id);
    return round ? [{ ...choice, ...round }] : [];
  });
}

/** A rush makes hundreds of offers in one round, so they are written together. Gives the orders that were offered. */
export async function sendOffers(work: Work, choices: readonly Choice[]): Promise<number[]> {
  const offers = await startOffers(work, choices);
  if (offers.length === 0) return [];
  await withdrawInvitations(work, { order_ids: idsOf(offers.filter(({ round }) => round > 1)) });

  const invitations = offers.flatMap(({ order_id, expires_at, drivers }) =>
    drivers.map(({ id }) => ({ user_id: id, order_id, expires_at })),
  );
  const sent = await sql<{ id: number }>`
    insert into invitations (user_id, order_id, expires_at, created_at)
    select *, ${work.now}::timestamptz from jsonb_to_recordset(${json(invitations)}) as offer (user_id int, order_id int, expires_at timestamptz)
    where exists (select from driver_states where user_id = offer.user_id and clocked_in_at is not null)
    returning id`.execute(work.db);
  for (const { id } of sent.rows) work.announce('invitations', id);

  await logEvents(
    work,
    offers.map(({ order_id, round, drivers, why }) => ({
      order_id,
      event_type: 'invited',
      details: { round, driver_names: drivers.map(({ name }) => name), why },
    })),
  );
  return idsOf(offers);
}
