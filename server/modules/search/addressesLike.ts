import { sql } from 'kysely';
import type { KnownAddress } from '../../../domain/orders/addresses.ts';
import type { Reading } from '../../work.ts';
import { inScope } from '../records/scope.ts';

type Typed = Partial<Pick<KnownAddress, 'address_line_1' | 'postal_code'>>;

const squeezed = (text: string | null | undefined): string => (text ?? '').replaceAll(' ', '').toLowerCase();

/**
 * For many typed addresses at once: the pinned sites, customers and orders that the reader sees and that share
 * a first line or a postcode with one, newest first.
 */
export async function addressesLike(
  { db, actor }: Reading,
  cityId: number,
  typed: readonly Typed[],
  gazetteer: readonly KnownAddress[],
): Promise<(address: Typed) => KnownAddress[]> {
  if (typed.length === 0) return () => [];
  const keysOf = ({ address_line_1, postal_code }: Typed): string[] =>
    [squeezed(address_line_1), squeezed(postal_code)].filter(Boolean);
  const columns = sql`address_line_1, postal_code, location`;
  const { rows } = await sql<KnownAddress>`
    with wanted as (select unnest(${[...new Set(typed.flatMap(keysOf))]}::text[]) as key)
    select distinct on (address_line_1, postal_code) ${columns}
    from (
      select ${columns}, 1 as rank, id from places where city_id = ${cityId} and ${inScope(actor, 'places')}
      union all select ${columns}, 2, id from customers where city_id = ${cityId} and ${inScope(actor, 'customers')}
      union all select ${columns}, 3, id from jobs
        where order_id in (select id from orders where city_id = ${cityId} and ${inScope(actor, 'orders')})
    ) as known
    where location is not null and (
      lower(replace(address_line_1, ' ', '')) in (select key from wanted)
      or lower(replace(postal_code, ' ', '')) in (select key from wanted))
    order by address_line_1, postal_code, rank, id desc`.execute(db);

  const byKey = new Map<string, KnownAddress[]>();
  for (const known of [...rows, ...gazetteer]) {
    for (const key of keysOf(known)) if (!byKey.get(key)?.push(known)) byKey.set(key, [known]);
  }
  return (address) => {
    const [sameLine = [], samePostcode = []] = keysOf(address).map((key) => byKey.get(key));
    const houses = sameLine.filter(
      ({ postal_code }) => squeezed(postal_code) === squeezed(address.postal_code),
    );
    return houses.length > 0 ? houses : [...sameLine, ...samePostcode];
  };
}
