import { randomBytes } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { LARGEST_FILE, MOST_CELLS, MOST_ROWS } from '../../../domain/booking/importFile.ts';
import { MOBILE } from '../../support/firm.ts';
import { jpegOf, pngOf } from '../../support/pictures.ts';
import { cellXml, claiming, rowsXml, workbookOf } from '../../support/workbooks.ts';
import { call } from './measure.ts';

const HEADINGS = ['Ref', 'Name', 'Tel', 'Address', 'Postcode', 'Lat', 'Lng', 'Note'];
const rowsOf = (count, note = '') => [
  HEADINGS,
  ...Array.from({ length: count }, (_, n) => [
    `R${n}`,
    'Zoë',
    '07700 900123',
    `${n} Mill Lane`,
    'NP20 1AA',
    51.58 + n / 1e7,
    -2.99,
    note,
  ]),
];
const csvOf = (rows, end = '') => Buffer.from(rows.map((cells) => cells.join() + end).join('\n'));
const upload = ({ firm }, route, file) =>
  call('POST', `/orders/import${route}?place_id=${firm.place.id}`, file, {
    type: 'application/octet-stream',
  });

async function proof(job_id, kind, file) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ job_id, kind, file: new Blob([file]) })) form.set(name, value);
  const encoded = new Response(form);
  const more = { as: 'driver', type: encoded.headers.get('content-type') };
  return call('PUT', `${MOBILE}/job_constraints`, Buffer.from(await encoded.arrayBuffer()), more);
}

/** The most pixels, in rows that each need the slowest filter, with as much noise as the file has room for. */
function largestPng(noisyRows) {
  const [side, row] = [4120, 1 + 4 * 4120];
  const pixels = Buffer.concat([randomBytes(noisyRows * row)], side * row);
  for (let at = 0; at < pixels.length; at += row) pixels[at] = 4;
  return pngOf(side, side, deflateSync(pixels, { level: 1 }));
}

async function pictures({ firm, driver, admin }) {
  await firm.settings({ proof_delivery_picture: 'optional', proof_delivery_signature: 'optional' });
  const order = await firm.orderAt('delivery_arrived', driver);
  const { id } = (await admin.get(`/orders/${order.id}/parts`)).jobs.find(({ kind }) => kind === 'delivery');
  const [picture, tooWide] = [largestPng(580), pngOf(8192, 8192)];
  return {
    worst: [
      await proof(id, 'picture', picture),
      await proof(id, 'signature', picture),
      call('PUT', `/companies/${firm.company.id}/logo`, largestPng(270)),
      call('PUT', `/orders/${order.id}/complete`, {}),
      call('GET', `/orders/${order.id}/proof_of_delivery`),
    ],
    tenfold: [
      call('PUT', `/companies/${firm.company.id}/logo`, tooWide),
      call('PUT', `/companies/${firm.company.id}/logo`, jpegOf(8, 8, 5e7)),
      await proof(id, 'picture', jpegOf(8, 8, 1e8)),
    ],
  };
}

export const FILES = {
  cases: [
    { name: 'Pictures of 17 megapixels, and their PDF', prepare: pictures },
    {
      name: 'Preview of a 25 MB CSV of 50,000 rows',
      prepare: (stage) => ({
        worst: [upload(stage, '/preview', csvOf(rowsOf(MOST_ROWS, 'n'.repeat(440))))],
        tenfold: [
          csvOf(rowsOf(MOST_ROWS + 1, 'n'.repeat(440))),
          csvOf(rowsOf(7 * MOST_ROWS)),
          Buffer.alloc(10 * LARGEST_FILE, 'x'),
        ].map((file) => upload(stage, '', file)),
      }),
    },
    {
      name: 'Bad rows of a CSV of 4 million cells',
      prepare: (stage) => ({
        worst: [
          upload(
            stage,
            '/bad_rows',
            csvOf(
              [['Address'], ...Array(MOST_ROWS - 1).fill(['x'])],
              ',ab'.repeat(MOST_CELLS / MOST_ROWS - 1),
            ),
          ),
        ],
        tenfold: [upload(stage, '', csvOf([['Address'], ...Array(MOST_ROWS).fill(['x'])], ','.repeat(499)))],
      }),
    },
    {
      name: 'Preview of a 50 MB workbook, and zip bombs',
      prepare(stage) {
        const bomb = workbookOf(' '.repeat(4e8));
        const wide = rowsOf(MOST_ROWS).map((cells, at) => [
          ...cells,
          ...Array(6).fill(at ? `${at}`.padEnd(30, 'z') : 'Other'),
        ]);
        const tooLarge = [
          ...[bomb, claiming(49e6, bomb), workbookOf(rowsXml(rowsOf(MOST_ROWS + 1)))],
          workbookOf(rowsXml([['Address'], ...Array(10 * MOST_ROWS).fill(['x'])])),
          workbookOf(`<row r="1048576">${cellXml('XFD1048576', 'x')}</row>`),
        ];
        return {
          worst: [upload(stage, '/preview', workbookOf(rowsXml(wide)))],
          tenfold: tooLarge.map((file) => upload(stage, '', file)),
        };
      },
    },
    {
      name: 'An address list of 50,000 rows',
      prepare: ({ firm }) => {
        const list = (rows) => call('POST', `/addresses/list?city_id=${firm.city.id}`, csvOf(rowsOf(rows)));
        return { worst: [list(MOST_ROWS)], tenfold: [list(10 * MOST_ROWS)] };
      },
    },
    {
      // An import books a hundred rows at a time, so a longer one is only more of the same.
      name: 'Import of 2,000 rows, with 500 parcels in 200',
      prepare: (stage) => {
        const rows = rowsOf(2000).map((cells, at) => [...cells, 'manual', at > 200 ? 1 : 500]);
        return {
          worst: [upload(stage, '', csvOf([[...HEADINGS, 'assign_policy', 'Parcels'], ...rows.slice(1)]))],
        };
      },
    },
  ],
};
