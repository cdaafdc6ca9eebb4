import { type RawBuilder, sql } from 'kysely';
import { asSums, type Grouping, type Row } from '../../../../domain/margins/entries.ts';
import type { Group } from '../../../../domain/reports/dashboard.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import { runName } from '../../lifecycle/runs/runName.ts';
import type { Reading } from '../../platform/work/work.ts';

const NAMES: Record<Exclude<Grouping, 'day'> | 'order', RawBuilder<unknown>> = {
  company: sql`name from companies`,
  service: sql`name from services`,
  driver: sql`${fullName('users')} as name from users`,
  route: sql`route_alias as name, day, (select ${fullName('users')} from users where id = user_id) as driver from runs`,
  order: sql`concat_ws(' · ', number, (select name from companies where id = company_id)) as name from orders`,
};

interface Named {
  id: number;
  name: string | null;
  /** Of a route. */
  day?: string;
  driver?: string | null;
}

function inWords({ id, name, day, driver }: Named, language: Language): string | null {
  if (!day) return name;
  const route = runName({ id, route_alias: name }, language);
  return [route, formatIn(language).plainDate(day), driver].filter(Boolean).join(' · ');
}

/** A day and a loose row have no name: their key says what they are. */
export async function namedGroups(
  { db }: Reading,
  kind: Grouping | 'order',
  rows: readonly Row[],
  language: Language = 'en',
): Promise<Group[]> {
  const ids = rows.flatMap(([key]) => (typeof key === 'number' ? [key] : []));
  const found =
    kind === 'day'
      ? []
      : (await sql<Named>`select id, ${NAMES[kind]} where ${isAnyOf('id', ids)}`.execute(db)).rows;
  const names = new Map<unknown, string | null>(found.map((row) => [row.id, inWords(row, language)]));
  return rows.map(([key, amounts]) => ({
    key: String(key),
    name: names.get(key) ?? null,
    sums: asSums(amounts),
  }));
}
