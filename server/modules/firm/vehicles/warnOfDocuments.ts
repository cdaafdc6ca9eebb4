import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { DocumentReport } from '../../../../domain/entities/document.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { selectRecords } from '../../platform/records/readRecords.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { transact, type Work } from '../../platform/work/work.ts';
import { type Notice, tellStaff } from '../users/tellStaff.ts';
import { documentState } from './lapses.ts';
import { documentSource } from './sources.ts';

/** In one transaction, which every request on the embedded store waits for. */
const DOCUMENTS_AT_ONCE = 50;

function noticeOf(document: DocumentReport, language: Language): Notice {
  const kind = document.state === 'lapsed' ? 'document_lapsed' : 'document_expiring';
  const message = translate(language, `vehicles.notice.${kind}`, {
    holder: document.vehicle_name ?? document.user_name ?? '',
    document: document.name ?? translate(language, `resources.documents.choices.${document.kind}`),
    day: formatIn(language).plainDate(document.expires_on),
  });
  return { kind, message, document_id: document.id };
}

/** Gives how many there were. */
async function warnOfSome(work: Work): Promise<number> {
  const state = documentState(work.now);
  const { rows } = await sql<{ id: number }>`
    update documents set warned_of = ${state} where id in (select id from documents
      where archived_at is null and warned_of is distinct from 'lapsed' and ${state} not in ('valid', coalesce(warned_of, ''))
        and not exists (select from users where id = documents.user_id and (status <> 'active' or user_type <> 'driver'))
      limit ${sql.lit(DOCUMENTS_AT_ONCE)} for no key update skip locked)
    returning id`.execute(work.db);
  if (rows.length === 0) return 0;
  await tellStaff(work, ['documents', 'read'], async (reading, language) => {
    const seen = await selectRecords(reading, documentSource)
      .where(isAnyOf('id', idsOf(rows)))
      .execute();
    return (seen as unknown as DocumentReport[]).map((document) => noticeOf(document, language));
  });
  return rows.length;
}

/** Once as a document comes within the days of warning, and once when it has lapsed. */
export async function warnOfDocuments(app: App): Promise<void> {
  while ((await transact(app, null, warnOfSome)) === DOCUMENTS_AT_ONCE);
}
