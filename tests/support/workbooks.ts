import { strToU8, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

export const cellXml = (place, text) => `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`;

/** Rows of up to 26 texts, as a sheet's XML. */
export const rowsXml = (rows) =>
  rows
    .map((texts, at) => {
      const cells = texts.map((text, column) => cellXml(String.fromCharCode(65 + column) + (at + 1), text));
      return `<row r="${at + 1}">${cells.join('')}</row>`;
    })
    .join('');

/** A workbook whose one sheet holds `rows`, which is XML. The sheet is the zip's last part. */
export function workbookOf(rows) {
  const main = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
  const parts = {
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${RELATIONS}"><sheets><sheet name="Orders" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATIONS}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    'xl/worksheets/sheet1.xml': `<worksheet ${main}><sheetData>${rows}</sheetData></worksheet>`,
  };
  const files = Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 1 }));
}

/** The same, with a sheet that claims to unpack to `bytes`. */
export function claiming(bytes, workbook) {
  const changed = Buffer.from(workbook);
  changed.writeUInt32LE(bytes, changed.lastIndexOf('PK\x01\x02') + 24);
  return changed;
}
