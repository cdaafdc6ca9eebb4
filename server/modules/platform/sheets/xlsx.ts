import { strToU8, Zip, ZipDeflate } from 'fflate';
import { type Cell, type Sheet, WallClock } from './sheet.ts';

// No library would do. For 50,000 rows of 50 cells, exceljs's streaming writer took 12.7 s of CPU and 115 MB where
// this takes 5.7 s and 47 MB. The two xlsx-write-stream packages cannot start a second sheet, and one runs text as a
// formula. To measure another, put it behind `asXlsx` and run `npm run bench -- reports`.

/** Excel opens no longer sheet, and no longer cell. */
const ROWS_A_SHEET = 1_048_576;
const LONGEST_TEXT = 32_767;
const DAYS_TO_1970 = 25_569;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Style 1 is a date and time, and 2 a heading. */
const STYLES = `<styleSheet ${MAIN}><numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd hh:mm"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="3"><xf/><xf numFmtId="164" applyNumberFormat="1"/><xf fontId="1" applyFont="1"/></cellXfs></styleSheet>`;

const SHEET_START = `<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>
<sheetFormatPr defaultColWidth="18" defaultRowHeight="15"/><sheetData>`;
const SHEET_END = '</sheetData></worksheet>';

/** XML cannot hold most control characters at all. */
const escaped = (text: string): string =>
  text
    .slice(0, LONGEST_TEXT)
    .replace(/[^\t\n\r\u0020-\ufffd]/g, '')
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const columnName = (index: number): string =>
  (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** Text is stored as text, which is never run as a formula or read as a number. */
function cellXml(cell: Cell, place: string, style: string): string {
  if (cell === null || cell === undefined || cell === '') return '';
  if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`;
  if (cell instanceof WallClock)
    return `<c r="${place}" s="1"><v>${DAYS_TO_1970 + cell.milliseconds / 86_400_000}</v></c>`;
  return `<c r="${place}"${style} t="inlineStr"><is><t xml:space="preserve">${escaped(cell)}</t></is></c>`;
}

const rowXml = (cells: Cell[], row: number): string =>
  `<row r="${row}">${cells.map((cell, index) => cellXml(cell, columnName(index) + row, row === 1 ? ' s="2"' : '')).join('')}</row>`;

function workbookParts(sheets: number): Record<string, string> {
  const each = (part: (number: number) => string): string =>
    Array.from({ length: sheets }, (_, index) => part(index + 1)).join('');
  const relation = (id: string, type: string, target: string): string =>
    `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`;
  const relations = (list: string): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list}</Relationships>`;
  const typed = (part: string, type: string): string =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
${typed('workbook', 'sheet.main')}${typed('styles', 'styles')}${each((n) => typed(`worksheets/sheet${n}`, 'worksheet'))}</Types>`,
    '_rels/.rels': relations(relation('book', 'officeDocument', 'xl/workbook.xml')),
    'xl/_rels/workbook.xml.rels': relations(
      relation('styles', 'styles', 'styles.xml') +
        each((n) => relation(`rId${n}`, 'worksheet', `worksheets/sheet${n}.xml`)),
    ),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${each((n) => `<sheet name="${n}" sheetId="${n}" r:id="rId${n}"/>`)}</sheets></workbook>`,
    'xl/styles.xml': STYLES,
  };
}

export async function* asXlsx(
  { headings, batches }: Sheet,
  rowsASheet = ROWS_A_SHEET,
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const open = (name: string, start: string): ZipDeflate => {
    const file = new ZipDeflate(name, { level: 2 });
    zip.add(file);
    file.push(strToU8(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>${start}`));
    return file;
  };
  let sheets = 0;
  const openSheet = (): ZipDeflate =>
    open(`xl/worksheets/sheet${++sheets}.xml`, SHEET_START + rowXml(headings, 1));

  let sheet = openSheet();
  let row = 1;
  for await (const rows of batches) {
    let xml = '';
    for (const cells of rows) {
      if (row === rowsASheet) {
        sheet.push(strToU8(xml + SHEET_END), true);
        [sheet, row, xml] = [openSheet(), 1, ''];
      }
      xml += rowXml(cells, ++row);
    }
    sheet.push(strToU8(xml));
    yield* ready.splice(0);
  }
  sheet.push(strToU8(SHEET_END), true);
  for (const [name, xml] of Object.entries(workbookParts(sheets)))
    open(name, xml).push(new Uint8Array(), true);
  zip.end();
  yield* ready;
}
