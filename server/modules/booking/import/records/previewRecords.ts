import type { Cells, ImportPreview } from '../../../../../domain/booking/import.ts';
import { chunksOf } from '../../../../../domain/collections/lists.ts';
import type { Point } from '../../../../../domain/geo/points.ts';
import type { Language } from '../../../../../domain/text/languages.ts';
import { checkNewRecord } from '../../../platform/records/saveRecord.ts';
import { attemptEach } from '../../../platform/refusals/outcomes.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { translate } from '../../../platform/texts/texts.ts';
import type { App } from '../../../platform/work/app.ts';
import { paced } from '../../../platform/work/stoppable.ts';
import type { Viewer } from '../../../platform/work/viewer.ts';
import { transact } from '../../../platform/work/work.ts';
import { aboutFile, previewRowOf, worderFor } from '../previews.ts';
import type { Faults } from '../read/Row.ts';
import { hasFaults } from '../read/sheet.ts';
import { KINDS } from './kinds.ts';
import { byCell, isReady, type OpenedRecords, type ReferringRow } from './openRecords.ts';

/** A preview is asked for again with each edit. The import itself holds every row to the rules. */
const MOST_CHECKED = 1000;
/** In one transaction, which every request on the embedded store waits for. */
const AT_ONCE = 20;

/** Makes bad rows of those that their entity's rules would refuse. */
export async function withRulesKept(
  app: App,
  viewer: Viewer,
  opened: OpenedRecords,
  signal: AbortSignal,
): Promise<OpenedRecords> {
  const { kind, file } = opened;
  const refused = new Map<number, Faults>();
  for await (const some of paced(
    chunksOf(file.rows.filter(isReady).slice(0, MOST_CHECKED), AT_ONCE),
    signal,
  )) {
    const outcomes = await transact(app, viewer, (work) =>
      attemptEach(some, ({ values }) => checkNewRecord(work, KINDS[kind].rules, values)),
    );
    for (const [at, { row }] of some.entries()) {
      const outcome = outcomes[at];
      if (outcome instanceof Refusal)
        refused.set(
          row,
          hasFaults({ faults: outcome.fields }) ? byCell(kind, outcome.fields) : { row: 'not_allowed' },
        );
    }
  }
  const rows = file.rows.map((each) => ({ ...each, faults: refused.get(each.row) ?? each.faults }));
  return { ...opened, file: { ...file, rows } };
}

function choicesInWords({ values, referred = {} }: ReferringRow, language: Language): Cells {
  const choice = (value: unknown): string =>
    [value ?? []]
      .flat()
      .map((each) => translate(language, `choices.${each}`))
      .join(', ');
  const window = [values.window_start_time, values.window_end_time];
  return {
    ...Object.fromEntries(Object.entries(referred).map(([cell, { name }]) => [cell, name])),
    transport_type: choice(values.transport_type) || undefined,
    payment_method: choice(values.payment_mode) || undefined,
    weekdays: choice(values.weekdays) || undefined,
    job_at: values.job_time as string | undefined,
    window: window.some(Boolean) ? window.join(' – ') : '',
    capacity:
      typeof values.capacity === 'number' ? (values.capacity / 1000).toLocaleString(language) : undefined,
  };
}

export function previewRecords({ city, file }: OpenedRecords, language: Language): ImportPreview {
  const inWords = worderFor(city, language);
  const rows = file.rows.map((row) => ({
    ...previewRowOf(row, language),
    read: { ...inWords(row.values), ...choicesInWords(row, language) },
    location:
      row.skip || (hasFaults(row) && !row.held) || row.known
        ? null
        : ((row.values.location as Point | undefined) ?? null),
  }));
  return { ...aboutFile(file, language), origin: city.location, rows };
}
