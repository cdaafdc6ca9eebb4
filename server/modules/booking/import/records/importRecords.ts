import { sql } from 'kysely';
import type { RecordsResult } from '../../../../../domain/booking/import.ts';
import type { RecordKind } from '../../../../../domain/booking/importFile.ts';
import { isArchivable, titleOf } from '../../../../../domain/entities/entity.ts';
import type { Language } from '../../../../../domain/text/languages.ts';
import { untyped } from '../../../../db/expressions.ts';
import { takenField } from '../../../../db/faults.ts';
import { lockNamed } from '../../../../db/lockNamed.ts';
import { createRecord } from '../../../platform/records/saveRecord.ts';
import { inScope } from '../../../platform/records/scope.ts';
import { invalid, Refusal } from '../../../platform/refusals/refusal.ts';
import { newToken } from '../../../platform/secrets/tokens.ts';
import type { App } from '../../../platform/work/app.ts';
import { paced } from '../../../platform/work/stoppable.ts';
import type { Viewer } from '../../../platform/work/viewer.ts';
import { transact, type Work } from '../../../platform/work/work.ts';
import { errorsOf, noticesOf, refusalErrors } from '../read/messages.ts';
import type { Fields } from '../read/Row.ts';
import { KINDS } from './kinds.ts';
import { byCell, isReady, type OpenedRecords, type ReferringRow } from './openRecords.ts';

/** Nobody knows it: the driver signs in with a code, or asks for a link to choose a password. */
function unknownPassword(): Fields {
  const password = newToken(32);
  return { password, password_confirmation: password };
}

/** Undefined if another import has made it meanwhile. */
async function storeRow(
  work: Work,
  kind: RecordKind,
  { values, print }: ReferringRow,
): Promise<Fields | undefined> {
  const { rules } = KINDS[kind];
  await lockNamed(work.db, 'import records', sql`hashtext(${print})`);
  const made = await untyped(work.db)
    .selectFrom(rules.entity.name)
    .select('id')
    .where('import_print', '=', print)
    .$if(isArchivable(rules.entity), (query) => query.where('archived_at', 'is', null))
    .where(inScope(work.actor, rules.entity.name))
    .executeTakeFirst();
  if (made) return undefined;
  const derive: typeof rules.derive = async (...given) => ({
    ...(await rules.derive?.(...given)),
    import_print: print,
  });
  return (await createRecord(
    work,
    { ...rules, derive },
    { ...values, ...(kind === 'drivers' && unknownPassword()) },
  )) as Fields;
}

function asRefusal(kind: RecordKind, error: unknown): Refusal {
  const taken = takenField(error);
  if (taken) return invalid(byCell(kind, { [taken]: 'taken' }));
  if (!(error instanceof Refusal)) throw error;
  return new Refusal(error.status, error.code, error.params, byCell(kind, error.fields));
}

/** Each row has a transaction, so what is stored stays if the caller hangs up, and sending the file again does the rest. */
export async function importRecords(
  app: App,
  viewer: Viewer,
  { kind, file }: OpenedRecords,
  language: Language,
  signal: AbortSignal,
): Promise<RecordsResult> {
  const errors = file.rows.flatMap((row) => errorsOf(row, language));
  const records: RecordsResult['records'] = [];
  for await (const each of paced(file.rows.filter(isReady), signal)) {
    try {
      const record = await transact(app, viewer, (work) => storeRow(work, kind, each));
      if (record)
        records.push({
          row: each.row,
          id: record.id as number,
          name: titleOf(KINDS[kind].rules.entity, record),
        });
      else each.known = true;
    } catch (error) {
      errors.push(...refusalErrors(each.row, asRefusal(kind, error), language));
    }
  }
  return {
    created: records.length,
    skipped: file.rows.filter(({ known, skip }) => known || skip).length,
    errors: errors.sort((a, b) => a.row - b.row),
    notices: noticesOf(file, language),
    records,
  };
}
