import { sql } from 'kysely';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { isAnyOf, json } from '../../../db/expressions.ts';
import type { Choice } from '../../../planning/rounds/decideRound.ts';
import { withdrawInvitations } from '../../lifecycle/drivers/invitations.ts';
import type { Work } from '../../platform/work/work.ts';

type Offer = Choice & { round: number; expires_at: string };

/** Starts the next round of each order that is still as it was when its drivers were chosen. One that a command holds is changing. */
async function startRounds(work: Work, choices: readonly Choice[]): Promise<Offer[]> {
  const wanted = choices.map(({ order_id, version, rules }) => ({
    id: order_id,
    version,
    rounds: rules.max_dispatch_iterations,
    expires_at: addSeconds(work.now, rules.invite_timeout),
  }));
  const { rows } = await sql<{ id: number; round: number; expires_at: string }>`
    with unchanged as (
      select wanted.id, expires_at
      from jsonb_to_recordset(${json(wanted)}) as wanted (id int, version int, rounds int, expires_at timestamptz)
      join orders on orders.id = wanted.id
      where orders.version = wanted.version and dispatch_at <= ${work.now} and dispatch_round < rounds
        and ${isAnyOf(
          'orders.id',
          wanted.map(({ id }) => id),
        )}
      for no key update of orders skip locked
    )
    update orders set dispatch_at = expires_at, dispatch_round = dispatch_round + 1
    from unchanged where orders.id = unchanged.id
    returning orders.id, dispatch_round as round, expires_at`.execute(work.db);
  const started = new Map(rows.map(({ id, ...round }) => [id, round]));
  return choices.flatMap((choice) => {
    const round = started.get(choice.order_id);
    return round ? [{ ...choice, ...round }] : [];
  });
}

/** A rush makes hundreds of offers in one round, so they are written together. */
export async function sendOffers(work: Work, choices: readonly Choice[]): Promise<void> {
  const offers = await startRounds(work, choices);
  if (offers.length === 0) return;
  const again = offers.filter(({ round }) => round > 1);
  for (const { order_id } of again) await withdrawInvitations(work, { order_id });

  const invitations = offers.flatMap(({ order_id, expires_at, drivers }) =>
    drivers.map(({ id }) => ({ user_id: id, order_id, expires_at })),
  );
  const sent = await sql<{ id: number }>`
    insert into invitations (user_id, order_id, expires_at, created_at)
    select *, ${work.now}::timestamptz from jsonb_to_recordset(${json(invitations)}) as offer (user_id int, order_id int, expires_at timestamptz)
    where exists (select from driver_states where user_id = offer.user_id and clocked_in_at is not null)
    returning id`.execute(work.db);
  for (const { id } of sent.rows) work.announce('invitations', id);

  const events = offers.map(({ order_id, round, drivers, why }) => ({
    order_id,
    details: { round, driver_names: drivers.map(({ name }) => name), why },
  }));
  await sql`
    insert into order_events (order_id, details, event_type, origin, occurred_at, received_at)
    select *, 'invited', 'system', ${work.now}::timestamptz, ${work.now}::timestamptz
    from jsonb_to_recordset(${json(events)}) as event (order_id int, details jsonb)`.execute(work.db);
  for (const { order_id } of offers) work.announce('orders', order_id);
}
