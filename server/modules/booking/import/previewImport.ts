import { stringify } from 'csv-stringify/sync';
import type { ImportPreview, PreviewRow } from '../../../../domain/booking/import.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { findCompany, findService } from '../../firm/network/findCompany.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { translate } from '../../platform/texts/texts.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { Reading } from '../../platform/work/work.ts';
import { type BookableRow, candidatesOf, onlyNew } from './candidates.ts';
import type { OpenedUpload } from './openUpload.ts';
import { errorsOf, type ReadFile } from './read/readOrders.ts';

/** The usual deadline suits a meal. Parcels that wait for a van would all be late by it before they left. */
async function untimedOf(
  reading: Reading,
  { place, city, companyId }: OpenedUpload,
  fresh: readonly BookableRow[],
): Promise<ImportPreview['untimed']> {
  const count = fresh.filter(({ order }) => !order.deadline_at && !order.window_end_at).length;
  if (!place.warehouse || count === 0) return null;
  const service = await findService(reading, (await findCompany(reading, companyId)).service_id);
  if (service?.deadline_minutes || service?.deadline_time) return null;
  const settings = await settingsFor(reading, {
    city_id: city.id,
    company_id: companyId,
    place_id: place.id,
  });
  return { count, minutes: settings.deadline_minutes };
}

export async function previewImport(
  reading: Reading,
  upload: OpenedUpload,
  language: Language,
): Promise<ImportPreview> {
  const { file, place, companyId } = upload;
  const candidates = await candidatesOf(reading, upload);
  const fresh = new Set(await onlyNew(reading, companyId, candidates));
  const byRow = new Map(candidates.map((candidate) => [candidate.row, candidate]));
  const rows: PreviewRow[] = [];
  for await (const read of paced(file.rows, reading.signal)) {
    const candidate = byRow.get(read.row);
    const dropOff = candidate?.placement.dropOff;
    rows.push({
      row: read.row,
      cells: read.cells,
      errors: errorsOf(read, language),
      known: candidate !== undefined && !fresh.has(candidate),
      location: dropOff?.location ?? null,
      warnings: dropOff?.warnings ?? [],
      can_ask: dropOff?.can_ask ?? false,
      window_start_at: read.order?.window_start_at ?? null,
      window_end_at: read.order?.window_end_at ?? null,
    });
  }
  const untimed = await untimedOf(reading, upload, [...fresh]);
  return { columns: file.columns, dates: file.dates, origin: place.location, rows, untimed };
}

const CSV = { record_delimiter: 'windows', quoted_match: /[\r\n;\t]/, escape_formulas: true } as const;

export const csvOf = (headings: string[]): string => stringify([headings], { ...CSV, bom: true });

/** The rows that have errors, as they were sent, after a column of reasons. Mended, it can be imported. */
export async function* badRowsCsv({ headings, rows }: ReadFile, language: Language): AsyncGenerator<string> {
  yield csvOf([translate(language, 'import.problem'), ...headings]);
  for await (const row of paced(rows.filter(({ order }) => !order))) {
    const reasons = errorsOf(row, language).map(({ field, message }) => `${field}: ${message}`);
    const source: string[][] = JSON.parse(row.source);
    yield stringify(
      source.map((values) => [reasons.join('; '), ...values]),
      CSV,
    );
  }
}
