import { sql } from 'kysely';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

/** A place cannot become one company's while another's orders are there, on their way there, or booked there by themselves. */
export async function refuseOtherCompanies({ db }: Work, placeId: number, ownerId: number): Promise<void> {
  const { rows } = await sql`
    select from companies where id <> ${ownerId} and archived_at is null and id in (
      select company_id from orders where live and (place_id = ${placeId} or via_place_id = ${placeId}
        or id in (select order_id from jobs where place_id = ${placeId} and status = 'pending'))
      union select company_id from standing_orders where place_id = ${placeId} and archived_at is null
      union select company_id from shops where place_id = ${placeId})
    limit 1`.execute(db);
  if (rows.length > 0) throw conflict('used_by_other_company');
}
