import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { Command, Option } from 'commander';
import * as z from 'zod';
import { DATE_ORDERS } from '../../domain/booking/import.ts';
import { fieldsFor, LARGEST_FILE } from '../../domain/booking/importFile.ts';
import * as field from '../../domain/entities/fields.ts';
import { usualCurrencyOf } from '../../domain/money/currencies.ts';
import { localDay } from '../../domain/time/localTime.ts';
import { parse } from '../modules/platform/refusals/validation.ts';

const flags = z.object({
  country: field.countryCode(),
  timeZone: field.timeZone(),
  currency: field.currency().optional(),
  keepUnread: z.boolean().optional(),
  accept: z.array(field.id()).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  day: field.day().optional(),
  column: z.array(z.tuple([z.string(), z.enum(fieldsFor('orders'))])).optional(),
});

async function dryRun(file: string, given: unknown): Promise<void> {
  const { demandAddressColumn, readOrders } = await import('../modules/booking/import/read/readOrders.ts');
  const { errorsOf, noticesOf } = await import('../modules/booking/import/read/messages.ts');
  const { fileTooLarge } = await import('../modules/platform/tables/tooLarge.ts');
  const {
    timeZone,
    dateOrder,
    day,
    column = [],
    country,
    currency,
    keepUnread,
    accept,
  } = parse(flags, given);
  if (file !== '-' && (await stat(file)).size > LARGEST_FILE) throw fileTooLarge();
  const read = await readOrders(await (file === '-' ? buffer(process.stdin) : readFile(file)), {
    country,
    currency: currency ?? usualCurrencyOf(country),
    keep_unread: keepUnread,
    accepted: accept,
    time_zone: timeZone,
    date_order: dateOrder,
    day: day ?? localDay(new Date().toISOString(), timeZone),
    mapping: Object.fromEntries(column),
  });
  demandAddressColumn(read);

  const [errors, notices] = [read.rows.flatMap((row) => errorsOf(row, 'en')), noticesOf(read, 'en')];
  const orders = read.rows.flatMap(({ order }) => order ?? []);
  console.log(JSON.stringify({ orders, errors, notices }, null, 2));
  for (const { kind, row, message } of notices)
    console.error(`${kind}: ${row ? `row ${row}: ` : ''}${message}`);
  for (const [flag, applies] of [
    ['--date-order says how dates are read.', read.dates.example],
    ['--day gives the day of times with no date.', read.dates.assumed_day],
    [
      '--keep-unread keeps unread columns in the note.',
      read.columns.some(({ field, example }) => !field && example),
    ],
    ['--accept ROW takes a doubtful row as it was read.', read.rows.some(({ held }) => held)],
  ])
    if (applies) console.error(flag);
  const [first] = errors;
  if (!first) return;
  console.error(`error: row ${first.row}, ${first.field}: ${first.message} (${errors.length} in all)`);
  process.exitCode = 1;
}

export function importCommand(): Command {
  return new Command('import')
    .description('Read an orders file with no server, and print its orders, errors and notices as JSON.')
    .argument('<file>', 'CSV, TSV or XLSX; - is standard input')
    .requiredOption(
      '--dry-run',
      'store nothing; orders are stored by the console or POST /api/v2/orders/import',
    )
    .option('--country <code>', 'for phone numbers and the order of day and month', 'GB')
    .option('--time-zone <zone>', 'for times with no offset', 'Europe/London')
    .option('--currency <code>', "of amounts (default: the country's)")
    .option('--keep-unread', 'keep the columns that nothing reads in the note')
    .option(
      '--accept <row>',
      'take a doubtful row as it was read; may be repeated',
      (row, earlier: string[] = []) => [...earlier, row],
    )
    .addOption(new Option('--date-order <order>', 'how to read 03/04/2027').choices(DATE_ORDERS))
    .option('--day <day>', 'for times with no date, such as 2027-04-03 (default: today)')
    .option(
      '--column <heading=field>',
      'what a column holds, such as Drop=address_line_1; may be repeated',
      (text, earlier: string[][] = []) => [...earlier, text.split(/=(?=\w*$)/)],
    )
    .action(dryRun);
}
