export interface CsvMarks {
  separator: ',' | ';';
  decimal: '.' | ',';
}

export const PLAIN_MARKS: CsvMarks = { separator: ',', decimal: '.' };

/** Spreadsheets there take a decimal point, and still part cells with a semicolon. */
const SEMICOLON_REGIONS = ['CH', 'LI'];

/** What the spreadsheet of someone with this `Accept-Language` expects. Whoever uses English abroad has that country's. */
export function csvMarksFor(acceptLanguage = ''): CsvMarks {
  const [, spoken, region] = /^\s*([a-z]{2,3})\b(?:-([a-z]{2}|\d{3})\b)?/i.exec(acceptLanguage) ?? [];
  if (!spoken) return PLAIN_MARKS;
  const { language } = new Intl.Locale(spoken === 'en' && region ? 'und' : spoken, { region }).maximize();
  const locale = new Intl.Locale(language, { region });
  // An unknown language must not fall back on the server's own.
  if ((1.5).toLocaleString([locale, 'en']).includes(',')) return { separator: ';', decimal: ',' };
  return SEMICOLON_REGIONS.includes(locale.region ?? '') ? { separator: ';', decimal: '.' } : PLAIN_MARKS;
}
