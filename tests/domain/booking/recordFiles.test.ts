import { expect, test } from 'vitest';
import { RECORD_KINDS } from '../../../domain/booking/importFile.ts';
import { LANGUAGES } from '../../../domain/text/languages.ts';
import { layoutOf } from '../../../server/modules/booking/import/read/columns.ts';
import { readWeekdays } from '../../../server/modules/booking/import/read/words.ts';
import { KINDS } from '../../../server/modules/booking/import/records/kinds.ts';
import { translate } from '../../../server/modules/platform/texts/texts.ts';

/** Where "Nome" stands beside a surname, it is taken for the first name later. */
const same = (field) => (/^(first_|last_)?name$/.test(field) ? 'name' : field);

test.each(RECORD_KINDS)('the template for %s is understood in every language', (kind) => {
  const { template } = KINDS[kind];
  for (const language of LANGUAGES) {
    const headings = template.map((field) => translate(language, `import.field.${field}`));
    const layout = [...layoutOf(headings, {}, { kind, samples: () => [] })];
    const fields = headings.map(
      (_, at) => layout.find(([, all]) => all.some(({ index }) => index === at))?.[0],
    );
    expect.soft(fields.map(same), `${language}: ${headings}`).toEqual(template.map(same));
  }
});

test.each([
  ['GB', 'Mon-Wed-Fri', 'mon,wed,fri'],
  ['GB', 'Tues & Thurs', 'tue,thu'],
  ['GB', 'Saturday to Monday', 'mon,sat,sun'],
  ['GB', 'weekdays', 'mon,tue,wed,thu,fri'],
  ['DE', 'Di, Do', 'tue,thu'],
  ['FR', 'di', 'sun'],
  ['ES', 'L, M, X', 'mon,tue,wed'],
  ['BR', 'segunda-feira a quarta-feira', 'mon,tue,wed'],
  ['CH', 'lunedì e giovedì', 'mon,thu'],
])('in %s, “%s” is %s', (country, text, days) => expect(readWeekdays(text, country).join()).toBe(days));

test.each(['T', 'Do', 'Mon, someday'])('“%s” names no days for certain', (text) =>
  expect(() => readWeekdays(text, 'GB')).toThrow(),
);
