import type { Point } from '../../../../../domain/geo/points.ts';
import type { WrittenAddress } from '../../../../../domain/orders/placement.ts';
import { type FieldFault, Refusal } from '../../../platform/refusals/refusal.ts';
import { BadCell } from '../../../platform/tables/BadCell.ts';
import { readAddress, usualPostcode } from './addresses.ts';
import { cellsOf } from './cells.ts';
import { layoutOf } from './columns.ts';
import { readDegrees } from './numbers.ts';
import type { FileTable } from './readTable.ts';
import { readTable } from './readTable.ts';

export interface AddressList {
  entries: (WrittenAddress & { location: Point })[];
  faults: { row: number; fault: FieldFault }[];
}

/** Headings of public address and postcode lists, which an order file would mean otherwise. */
const HEADINGS = {
  number: 'house_number',
  'addr:housenumber': 'house_number',
  'addr:street': 'address_line_1',
  'addr:postcode': 'postal_code',
  pcds: 'postal_code',
} as const;

type Cells = ReturnType<typeof cellsOf>;

function pointOf(cells: Cells): Point {
  const [latText, lngText] = cells.location?.split(/;|,\s+|(?<=\.\d+),|\s+/) ?? [cells.lat, cells.lng];
  if (!latText || !lngText) throw new BadCell('point');
  const [lat, lng] = [readDegrees(latText), readDegrees(lngText)];
  if (Math.abs(lat) > 90 || Math.abs(lng) > 180 || (lat === 0 && lng === 0)) throw new BadCell('point');
  return { lat, lng };
}

function entryOf(cells: Cells, country: string): AddressList['entries'][number] {
  const written = cells.address_line_1
    ? readAddress(cells, country)
    : { postal_code: cells.postal_code && usualPostcode(cells.postal_code, country) };
  const texts = Object.values(written).filter(Boolean);
  if (texts.length === 0) throw new BadCell('address_or_postcode');
  if (texts.some((text) => text.length > 255)) throw new BadCell('address_too_long');
  return { ...written, location: pointOf(cells) };
}

/** A table of addresses, or of postcodes, with their coordinates. */
export const readList = async (bytes: Buffer, country: string): Promise<AddressList> =>
  listOf(await readTable(bytes), country);

export function listOf({ headings, rows }: FileTable, country: string): AddressList {
  const layout = layoutOf(headings, HEADINGS);
  const hasPoint = layout.has('location') || (layout.has('lat') && layout.has('lng'));
  if (!hasPoint || !(layout.has('address_line_1') || layout.has('postal_code')))
    throw new Refusal(422, 'address_list_columns', { headings: headings.join(', ').slice(0, 200) });
  const list: AddressList = { entries: [], faults: [] };
  for (const { row, values } of rows) {
    try {
      list.entries.push(entryOf(cellsOf(values, layout), country));
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      list.faults.push({ row, fault: error.fault });
    }
  }
  return list;
}
