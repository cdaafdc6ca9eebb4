import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chosenLineInput } from '../../../domain/billing/bankLines.ts';
import { readList } from '../../../server/modules/booking/import/read/readList.ts';
import { readOrders } from '../../../server/modules/booking/import/read/readOrders.ts';
import { readOsmAnd } from '../../../server/modules/dispatch/drivers/osmAnd.ts';
import { parseVroom } from '../../../server/modules/geo/planner/vroom/input.ts';
import { Places } from '../../../server/modules/geo/planner/vroom/places.ts';
import { readProblem } from '../../../server/modules/geo/planner/vroom/readProblem.ts';
import { readBankFile } from '../../../server/modules/office/bankFiles/readBankFile.ts';
import { Refusal } from '../../../server/modules/platform/refusals/refusal.ts';
import { InvalidProblem } from '../../../server/planning/routes/validateProblem.ts';
import { spoiled } from '../../support/fuzz.ts';

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 8) * 40 };
const BRITAIN = { country: 'GB', time_zone: 'Europe/London', currency: 'GBP', day: '2027-04-03' };
const HEADINGS = [
  'Address',
  'Postcode',
  'Email',
  'Tel',
  'Date',
  'From',
  'To',
  'Window',
  'Weight (kg)',
  'Cash due',
  'Parcels',
  'Lat',
  'Lng',
];
const PIECES = [
  ...'0123456789',
  ...' /-.,:;"\n\tTZ+£°',
  '99999999999',
  '1e999',
  'am',
  'pm',
  'Feb',
  'kg',
  '2027',
  '31',
  'NP20 1AA',
  '@a.uk',
  '\0',
];

const cell = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''));
const quoted = cell.map((text) => `"${text.replaceAll('"', '""')}"`);
const row = fc.array(fc.oneof({ arbitrary: quoted, weight: 30 }, cell), {
  minLength: HEADINGS.length,
  maxLength: HEADINGS.length,
});
const table = fc
  .array(row, { maxLength: 4 })
  .map((rows) => Buffer.from([HEADINGS, ...rows].map((each) => each.join(';')).join('\n')));
const bytes = fc
  .tuple(fc.constantFrom('', 'PK\x03\x04', '\xff\xfe'), fc.uint8Array({ maxLength: 200 }))
  .map(([start, rest]) => Buffer.concat([Buffer.from(start, 'latin1'), rest]));

/** Either an answer, or a refusal of the kind that names its cause to the user. */
const readsOrRefuses = (inputs, read, Refusal) =>
  fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      await read(input).catch((error) => expect(error, error.stack).toBeInstanceOf(Refusal));
    }),
    RUNS,
  );

test.each([
  ['orders', (file) => readOrders(file, BRITAIN)],
  ['addresses', (file) => readList(file, 'GB')],
])('any file of %s is read or refused', (_, read) =>
  readsOrRefuses(fc.oneof({ arbitrary: table, weight: 4 }, bytes), read, Refusal),
);

test('any bank’s file is read or refused, and gives only lines that can be recorded', () => {
  const heading = fc.constantFrom(
    '',
    'Date;Text;Amount;Balance',
    'Datum;Name;Soll;Haben',
    'Data;Valor;D/C;Moeda',
  );
  const likely = fc.constantFrom(
    '14/01/2027',
    '01.02.27',
    '6.00',
    '-1.250,50',
    '1,250',
    'C',
    'D',
    'JPY',
    'C-000012',
  );
  const rows = fc.array(fc.array(fc.oneof(likely, likely, quoted), { minLength: 3, maxLength: 5 }), {
    maxLength: 5,
  });
  const file = fc
    .tuple(heading, rows)
    .map(([top, all]) => Buffer.from([top, ...all.map((each) => each.join(';'))].join('\n')));
  async function read(given) {
    for (const line of readBankFile(given, BRITAIN).lines)
      chosenLineInput.parse({ ...line, company_id: 1, statement_ids: [] });
  }
  return readsOrRefuses(fc.oneof({ arbitrary: file, weight: 6 }, table, bytes), read, Refusal);
});

test('any routing problem is read or refused', () => {
  const stop = (id) => ({ id, location_index: 1, service: 5, time_windows: [[0, 900]] });
  const problem = {
    vehicles: [
      {
        id: 1,
        start_index: 0,
        end_index: 0,
        capacity: [4],
        skills: [1],
        breaks: [{ id: 1, time_windows: [[0, 99]] }],
      },
    ],
    jobs: [{ ...stop(1), delivery: [1], priority: 3 }],
    shipments: [{ amount: [1], pickup: stop(2), delivery: stop(3) }],
    matrices: {
      car: {
        durations: [
          [0, 9],
          [9, 0],
        ],
      },
    },
  };
  async function read(given) {
    const input = parseVroom(JSON.stringify(given));
    await readProblem(input, new Places(input.matrices));
  }
  return readsOrRefuses(spoiled(fc.constant(problem)), read, InvalidProblem);
});

test('any tracker’s report gives one position or none', () => {
  const reports = fc.constantFrom(
    { id: 'a', lat: '51.5', lon: '-3', timestamp: '1799748000', accuracy: '5', mock: 'true' },
    { id: 'a', location: '51.5,-3', timestamp: '2027-01-12 10:00:00' },
    {
      device_id: 'a',
      location: { timestamp: '2027-01-12T10:00:00Z', coords: { latitude: 51.5, longitude: -3 } },
    },
  );
  fc.assert(
    fc.property(spoiled(reports), (report) => readOsmAnd(report).positions.length <= 1),
    RUNS,
  );
});
