import { customer } from '../../../../domain/entities/customer.ts';
import { titleOf } from '../../../../domain/entities/entity.ts';
import { place } from '../../../../domain/entities/place.ts';
import { user } from '../../../../domain/entities/user.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import { SEARCHED, type SearchHit } from '../../../../domain/orders/search.ts';
import type { Row } from '../../../db/expressions.ts';
import { orderSource } from '../../lifecycle/orders/orderSource.ts';
import { matchingRecords } from '../../platform/records/listRecords.ts';
import { type RecordSource, tableSource } from '../../platform/records/readRecords.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';

const HITS_OF_A_KIND = 6;

interface Kind {
  source: RecordSource;
  /** Filters, which are searched in turn. */
  parts?: Row[];
  /** The fields that tell two hits apart. */
  detail: string[];
}

const KINDS: Record<SearchHit['resource'], Kind> = {
  orders: {
    source: orderSource,
    parts: [{ live: true }, { live: false }],
    detail: ['address_line_1', 'postal_code', 'reference'],
  },
  customers: { source: tableSource(customer), detail: ['mobile', 'postal_code', 'company_name'] },
  users: { source: tableSource(user), parts: [{ user_type: 'driver' }], detail: ['mobile', 'email'] },
  places: { source: tableSource(place), detail: ['company_name', 'address_line_1', 'postal_code'] },
};

async function hitsOf(reading: Reading, resource: SearchHit['resource'], q: string): Promise<SearchHit[]> {
  const { source, parts = [{}], detail } = KINDS[resource];
  const isOrder = resource === 'orders';
  const records: Row[] = [];
  for (const part of parts) {
    const { query } = await matchingRecords(reading, source, { ...part, q });
    const room = HITS_OF_A_KIND - records.length;
    if (room > 0) records.push(...(await query.orderBy('id', 'desc').limit(room).execute()));
  }
  return records.map((record) => ({
    resource,
    id: Number(record.id),
    title: [titleOf(source.entity, record), isOrder && titleOf(customer, record)].filter(Boolean).join(' · '),
    detail: detail
      .map((name) => record[name])
      .filter(Boolean)
      .join(' · '),
    order_status: isOrder ? (record.status as OrderStatus) : null,
  }));
}

/** The newest few of each kind of record that the reader may open. Live orders come before ended ones. */
export async function searchRecords(reading: Reading, q: string): Promise<SearchHit[]> {
  const open = SEARCHED.filter((resource) => may(reading.actor, resource, 'read'));
  return (await Promise.all(open.map((resource) => hitsOf(reading, resource, q)))).flat();
}
