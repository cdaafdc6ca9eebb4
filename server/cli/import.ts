import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { Command, Option } from 'commander';
import * as z from 'zod';
import { DATE_ORDERS } from '../../domain/booking/import.ts';
import { IMPORT_FIELDS, LARGEST_FILE } from '../../domain/booking/importFile.ts';
import * as field from '../../domain/entities/fields.ts';
import { localDay } from '../../domain/time/localTime.ts';
import { parse } from '../modules/platform/refusals/validation.ts';

const flags = z.object({
  country: field.countryCode(),
  timeZone: field.timeZone(),
  currency: field.currency(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  day: field.day().optional(),
  column: z.array(z.tuple([z.string(), z.enum(IMPORT_FIELDS)])).optional(),
});

async function dryRun(file: string, given: unknown): Promise<void> {
  const { demandAddressColumn, errorsOf, readOrders } = await import(
    '../modules/booking/import/read/readOrders.ts'
  );
  const { fileTooLarge } = await import('../modules/platform/tables/tooLarge.ts');
  const { timeZone, dateOrder, day, column = [], ...region } = parse(flags, given);
  if (file !== '-' && (await stat(file)).size > LARGEST_FILE) throw fileTooLarge();
  const read = await readOrders(await (file === '-' ? buffer(process.stdin) : readFile(file)), {
    ...region,
    time_zone: timeZone,
    date_order: dateOrder,
    day: day ?? localDay(new Date().toISOString(), timeZone),
    mapping: Object.fromEntries(column),
  });
  demandAddressColumn(read);

  const { example, assumed_day } = read.dates;
  if (example?.day) console.error(`${example.text} was read as ${example.day}; --date-order changes that.`);
  if (assumed_day) console.error(`Times with no date were put on ${assumed_day}; --day changes that.`);
  const errors = read.rows.flatMap((row) => errorsOf(row, 'en'));
  console.log(JSON.stringify({ orders: read.rows.flatMap(({ order }) => order ?? []), errors }, null, 2));
  const [first] = errors;
  if (!first) return;
  console.error(`error: row ${first.row}, ${first.field}: ${first.message} (${errors.length} in all)`);
  process.exitCode = 1;
}

export function importCommand(): Command {
  return new Command('import')
    .description('Read an orders file with no server, and print its orders and errors as JSON.')
    .argument('<file>', 'CSV, TSV or XLSX; - is standard input')
    .requiredOption(
      '--dry-run',
      'store nothing; orders are stored by the console or POST /api/v2/orders/import',
    )
    .option('--country <code>', 'for phone numbers and the order of day and month', 'GB')
    .option('--time-zone <zone>', 'for times with no offset', 'Europe/London')
    .option('--currency <code>', 'for the minor units of amounts', 'GBP')
    .addOption(new Option('--date-order <order>', 'how to read 03/04/2027').choices(DATE_ORDERS))
    .option('--day <day>', 'for times with no date, such as 2027-04-03 (default: today)')
    .option(
      '--column <heading=field>',
      'what a column holds, such as Drop=address_line_1; may be repeated',
      (text, earlier: string[][] = []) => [...earlier, text.split(/=(?=\w*$)/)],
    )
    .action(dryRun);
}
