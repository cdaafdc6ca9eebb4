import * as z from 'zod';
import { BANK_COLUMNS, LARGEST_BANK_FILE, MOST_LINES_AT_ONCE } from '../../../../domain/billing/bankFile.ts';
import type { BankChoices, BankFile } from '../../../../domain/billing/bankLines.ts';
import { bankChoices, bankFileReply, chosenLineInput } from '../../../../domain/billing/bankLines.ts';
import { nth } from '../../../../domain/collections/lists.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { inScope } from '../../platform/records/scope.ts';
import { attemptEach } from '../../platform/refusals/outcomes.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { act } from '../../platform/routes/act.ts';
import { takeFileBodies } from '../../platform/routes/fileBodies.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, languageOf, readingFor } from '../../platform/routes/route.ts';
import { describeRefusal, translate } from '../../platform/texts/texts.ts';
import type { Reading } from '../../platform/work/work.ts';
import { bankFileTooLarge, readBankFile } from './readBankFile.ts';
import { recordLine } from './recordLine.ts';
import { suggestMatches } from './suggestMatches.ts';

const config = allow('payments', 'create');
const columnsInput = z.object({ columns: z.array(z.enum(BANK_COLUMNS)).optional() });

async function conventionsOf(
  { db, actor }: Reading,
  cityId?: number,
): Promise<{ country: string; currency: string }> {
  const cities = db.selectFrom('cities').select(['country', 'currency']).where(inScope(actor, 'cities'));
  const wanted = cityId ? cities.where('id', '=', cityId) : cities.where('archived_at', 'is', null);
  const city = await wanted.orderBy('id').executeTakeFirst();
  if (!city) throw invalid({ city_id: 'no_such_record' });
  return city;
}

async function previewFile(
  reading: Reading,
  bytes: Buffer,
  { city_id, columns, ...choices }: BankChoices,
  language: Language,
): Promise<BankFile> {
  const options = {
    ...(await conventionsOf(reading, city_id)),
    ...choices,
    ...parse(columnsInput, { columns: columns?.split(',') }),
  };
  const { doubt, faults, lines, ...file } = readBankFile(bytes, options);
  return {
    ...file,
    // Parsing drops what only the matching needed.
    ...bankFileReply.pick({ lines: true, invoices: true }).parse(await suggestMatches(reading, lines)),
    question: doubt
      ? { about: doubt.about, message: translate(language, `bank.doubts.${doubt.key}`, doubt.params) }
      : null,
    errors: faults.map(({ row, fault, cell }) => {
      const cause = describeRefusal(invalid({ row: fault }), language).errors.row;
      return { row, message: [cell, cause].filter(Boolean).join(': ') };
    }),
  };
}

/** A plugin of its own, as its body is the file itself. */
async function previewRoute(api: Api): Promise<void> {
  takeFileBodies(api, bankFileTooLarge);
  api.post(
    '/bank_files/preview',
    {
      config,
      bodyLimit: LARGEST_BANK_FILE,
      schema: { querystring: bankChoices, response: { 200: bankFileReply } },
    },
    (request) =>
      inTurn(request, 'import', () =>
        previewFile(
          readingFor(request),
          (request.body as Buffer | undefined) ?? Buffer.alloc(0),
          request.query,
          languageOf(request),
        ),
      ),
  );
}

const recordedReply = z.object({
  /** `is_new` is false for a line that was refused, or that stood recorded already. */
  results: z.array(
    z.object({ key: z.string(), ok: z.boolean(), is_new: z.boolean(), message: z.string().nullable() }),
  ),
});

export function bankFileRoutes(api: Api): void {
  api.register(previewRoute);
  const body = z.object({ lines: z.array(chosenLineInput).max(MOST_LINES_AT_ONCE) });
  api.post(
    '/bank_files/payments',
    { config, schema: { body, response: { 200: recordedReply } } },
    async (request) => {
      const { lines } = request.body;
      const outcomes = await inTurn(request, 'batch', () =>
        attemptEach([...lines.entries()], ([place, line]) =>
          act(request, (work) => recordLine(work, line), place, line),
        ),
      );
      const results = outcomes.map((outcome, place) => {
        const message =
          outcome instanceof Refusal ? describeRefusal(outcome, languageOf(request)).message : null;
        return { key: nth(lines, place).key, ok: message === null, is_new: outcome === true, message };
      });
      return { results };
    },
  );
}
