// What the reader found, in the language of whoever sent the file.
import type { Notice, RowError } from '../../../../../domain/booking/import.ts';
import type { Language } from '../../../../../domain/text/languages.ts';
import { invalid, type Refusal } from '../../../platform/refusals/refusal.ts';
import { describeRefusal, translate } from '../../../platform/texts/texts.ts';
import { hasFaults, type ReadFile, type ReadRow, type Remark } from './sheet.ts';

export function errorsOf({ row, faults }: Pick<ReadRow, 'row' | 'faults'>, language: Language): RowError[] {
  if (!hasFaults({ faults })) return [];
  const { errors } = describeRefusal(invalid(faults), language);
  return Object.entries(errors).map(([field, message]) => ({ row, field, message }));
}

/** For a row that was read, and that the store's own rules refuse. */
export function refusalErrors(row: number, refusal: Refusal, language: Language): RowError[] {
  const byField = errorsOf({ row, faults: refusal.fields }, language);
  return byField.length > 0
    ? byField
    : [{ row, field: 'row', message: describeRefusal(refusal, language).message }];
}

export function noticeOf({ text, ...remark }: Remark, language: Language): Notice {
  const [key, params] = typeof text === 'string' ? [text, {}] : text;
  const field = params.field && translate(language, `import.field.${params.field}`);
  return {
    ...remark,
    message: translate(language, `import.notice.${key}`, { ...params, ...(field && { field }) }),
  };
}

/** A skipped row is named as its sender knows it, too. */
export function rowNotices({ row, cells, skip, known, guesses = {} }: ReadRow, language: Language): Notice[] {
  const why = skip ?? (known ? 'known' : undefined);
  if (!why)
    return Object.entries(guesses).map(([field, text]) =>
      noticeOf({ kind: 'guessed', row, field, text }, language),
    );
  const notice = noticeOf({ kind: 'skipped', row, field: null, text: why }, language);
  const id = cells.external_id?.slice(0, 60);
  return [id ? { ...notice, message: `${id}: ${notice.message}` } : notice];
}

export const noticesOf = ({ remarks, rows }: ReadFile, language: Language): Notice[] =>
  [
    ...remarks.map((remark) => noticeOf(remark, language)),
    ...rows.flatMap((row) => rowNotices(row, language)),
  ].sort((a, b) => (a.row ?? 0) - (b.row ?? 0));
