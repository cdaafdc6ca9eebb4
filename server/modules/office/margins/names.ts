import { type RawBuilder, sql } from 'kysely';
import { asSums, type Grouping, type Row } from '../../../../domain/margins/entries.ts';
import type { Group } from '../../../../domain/reports/dashboard.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';

const NAMES: Record<Exclude<Grouping, 'day'> | 'order', RawBuilder<unknown>> = {
  company: sql`name from companies`,
  service: sql`name from services`,
  driver: sql`${fullName('users')} as name from users`,
  route: sql`concat_ws(' · ', coalesce(route_alias, '#' || id), day, (select ${fullName('users')} from users where id = user_id)) as name from runs`,
  order: sql`concat_ws(' · ', number, (select name from companies where id = company_id)) as name from orders`,
};

/** A day and a loose row have no name: their key says what they are. */
export async function namedGroups(
  { db }: Reading,
  kind: Grouping | 'order',
  rows: readonly Row[],
): Promise<Group[]> {
  const ids = rows.flatMap(([key]) => (typeof key === 'number' ? [key] : []));
  const found =
    kind === 'day'
      ? []
      : (
          await sql<{
            id: number;
            name: string;
          }>`select id, ${NAMES[kind]} where ${isAnyOf('id', ids)}`.execute(db)
        ).rows;
  const names = new Map<unknown, string>(found.map(({ id, name }) => [id, name]));
  return rows.map(([key, amounts]) => ({
    key: String(key),
    name: names.get(key) ?? null,
    sums: asSums(amounts),
  }));
}
