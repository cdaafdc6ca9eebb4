import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';

/** Conditions on `orders`: the live ones that would be stranded if the record went. */
export const inHandOf = {
  users: (id: number): RawBuilder<boolean> => sql`id = any(array(
    select order_id from parcels where holder_user_id = ${id}
    union select order_id from runs join stops on run_id = runs.id
      where user_id = ${id} and ended_at is null and stops.status = 'open'))`,
  /** A parcel that failed or was cancelled on a planned run is still in its van, with its return on the driver's live run. */
  runs: (id: number): RawBuilder<boolean> => sql`id = any(array(
    select order_id from stops where run_id = ${id} and (status = 'open' or exists (
      select from jobs where order_id = stops.order_id and kind = 'return' and jobs.status = 'pending'
        and user_id = (select user_id from runs where id = ${id} and ended_at is null)))))`,
  places: (id: number): RawBuilder<boolean> => sql`(live and (place_id = ${id} or via_place_id = ${id}
    or exists (select from jobs where order_id = orders.id and place_id = ${id} and (main or status = 'pending'))))`,
  /** Its sites go with it, and a shared warehouse has other companies' orders. */
  companies: (id: number): RawBuilder<boolean> => {
    const sites = sql`any(array(select id from places where company_id = ${id}))`;
    return sql`(live and (company_id = ${id} or place_id = ${sites} or via_place_id = ${sites}
      or exists (select from jobs where order_id = orders.id and place_id = ${sites} and (main or status = 'pending'))))`;
  },
};

export type WorkOwner = keyof typeof inHandOf;
