import type { ImportPreview, PreviewRow } from '../../../../domain/booking/import.ts';
import { ownPickup } from '../../../../domain/orders/input.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { findCompany, findService } from '../../firm/network/findCompany.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { Reading } from '../../platform/work/work.ts';
import { diaryFor } from '../hours/diary.ts';
import { keepHours } from '../hours/keepHours.ts';
import type { SortedUpload } from './candidates.ts';
import { aboutFile, previewRowOf, worderFor } from './previews.ts';
import type { Faults } from './read/Row.ts';

/** Makes bad rows of those that opening hours or slots would refuse, the rows before them having taken their places. */
export async function withHoursKept(reading: Reading, upload: SortedUpload): Promise<SortedUpload> {
  const { file, fresh, city, place, companyId } = upload;
  const [diary, refused] = [diaryFor(reading), new Map<number, Faults>()];
  const serviceId =
    (await findService(reading, (await findCompany(reading, companyId)).service_id))?.id ?? null;
  for await (const { row, order, placement } of paced(fresh, reading.signal)) {
    const trip = {
      city,
      placeId: ownPickup(order) ? null : place.id,
      location: placement.dropOff.location,
      serviceId,
    };
    await keepHours(reading, diary, trip, order).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      refused.set(row, error.fields);
    });
  }
  const rows = file.rows.map((each) =>
    refused.has(each.row) ? { ...each, faults: refused.get(each.row) ?? {} } : each,
  );
  return { ...upload, file: { ...file, rows }, fresh: fresh.filter(({ row }) => !refused.has(row)) };
}

export async function previewImport(
  reading: Reading,
  upload: SortedUpload,
  language: Language,
): Promise<ImportPreview> {
  const { file, place, city, candidates } = upload;
  const byRow = new Map(candidates.map((candidate) => [candidate.row, candidate]));
  const inWords = worderFor(city, language);
  const rows: PreviewRow[] = [];
  for await (const read of paced(file.rows, reading.signal)) {
    const [order, dropOff] = [read.order ?? read.asRead, byRow.get(read.row)?.placement.dropOff];
    rows.push({
      ...previewRowOf(read, language),
      read: order ? inWords(order) : {},
      location: dropOff?.location ?? null,
      warnings: dropOff?.warnings ?? [],
      can_ask: dropOff?.can_ask ?? false,
      window_start_at: order?.window_start_at ?? null,
      window_end_at: order?.window_end_at ?? null,
    });
  }
  return { ...aboutFile(file, language), origin: place.location, rows };
}
