import fc from 'fast-check';
import { getAllCountries, getCountryByCode } from 'postal-code-checker';
import { expect, test } from 'vitest';
import { formsOf } from '../../../server/modules/booking/import/read/addresses/countryForms.ts';
import { readAddress, usualPostcode } from '../../../server/modules/booking/import/read/addresses.ts';
import { keyIndexOf } from '../../../server/modules/geo/gazetteer/keyIndex.ts';

function read(country, cell, names) {
  let isGuess = false;
  const lines = readAddress({ address_line_1: cell }, country, { names, onGuess: () => (isGuess = true) });
  const { address_line_1, address_line_2 = '', postal_code = '' } = lines;
  return [address_line_1, address_line_2, postal_code].join(' | ').trim() + (isGuess ? ' ?' : '');
}

// The country, the cell, and its two lines and postcode. A question mark is a guess that the reader owns up to.
const CELLS = `
US 310 Fir St, Apt 1204, Tacoma, WA = 310 Fir St, Apt 1204 | Tacoma, WA |
US Elm Court Apartments, 24000 Pine Ave, Tacoma = Elm Court Apartments, 24000 Pine Ave | Tacoma |
US 350 Fir St, Apt 7 Tacoma WA 98402 = 350 Fir St, Apt 7 | Tacoma WA | 98402 ?
US 340 Fir St NW Tacoma WA 98402-1234 = 340 Fir St NW | Tacoma WA | 98402-1234 ?
US 12345 Broadway, Suite 10001, New York, NY = 12345 Broadway, Suite 10001 | New York, NY |
US Pier 39, 12345 Broadway, Oakland = Pier 39, 12345 Broadway | Oakland |
US PO Box 98402, Tacoma, WA = PO Box 98402 | Tacoma, WA |
US 9 Ocean Dr, Miami, FL 33139, USA = 9 Ocean Dr | Miami, FL, USA | 33139
US 4 Oak Ct = 4 Oak Ct |  |
US 4 Peach St, Athens, Georgia = 4 Peach St | Athens, Georgia |
US 8 Mesa Rd, Taos, New Mexico 87571 = 8 Mesa Rd | Taos, New Mexico | 87571
CA 1204-88 Bay St, Toronto ON m5j 2r8 = 1204-88 Bay St | Toronto ON | M5J 2R8
GB 7 Park Road, Newport np199bq = 7 Park Road | Newport | NP19 9BQ
GB Flat 2, Rose Court, Mill Lane, St Albans, AL1 1AA, UK = Flat 2, Rose Court, Mill Lane | St Albans, UK | AL1 1AA
GB 12, The Ridings, Newport = 12, The Ridings | Newport |
GB 1204 Chepstow Road NP19 8BZ = 1204 Chepstow Road |  | NP19 8BZ
GB Unit 1204, Dock Road, Newport = Unit 1204, Dock Road | Newport |
GB Hauptstr. 5, 10115 Berlin, Germany = Hauptstr. 5 | Berlin, Germany | 10115
IE Apt 1204, 123 Main Street, Cork = Apt 1204, 123 Main Street | Cork |
IE 5 Main Street, Cork, T12 X70A = 5 Main Street | Cork | T12 X70A
FR 18 rue des Lilas, 75012 Paris = 18 rue des Lilas | Paris | 75012
FR Résidence du Parc, 1250 route de Lyon, Vienne = Résidence du Parc, 1250 route de Lyon | Vienne |
FR 3 rue Haute, CS 70123, 69003 Lyon Cedex 03 = 3 rue Haute, CS 70123 | Lyon Cedex 03 | 69003
DE Hauptstr. 5 3. OG 01067 Dresden = Hauptstr. 5 3. OG | Dresden | 01067
DE D-10115 Berlin, Hauptstr. 5 = Hauptstr. 5 | Berlin | D-10115
DE Postfach 10115, Berlin = Postfach 10115 | Berlin |
AT 1010 Wien, Graben 5/3/12 = Graben 5/3/12 | Wien | 1010
CH Bahnhofstrasse 5, 9000 St. Gallen = Bahnhofstrasse 5 | St. Gallen | 9000
CH 1234 route de Lyon, Genève = 1234 route de Lyon | Genève |
BE Chaussée de Waterloo 1151, Uccle = Chaussée de Waterloo 1151 | Uccle |
BE Chaussée de Waterloo 1151 bte 2, 1180 Uccle = Chaussée de Waterloo 1151 bte 2 | Uccle | 1180
NL Hoofdweg 1275 te Hoofddorp = Hoofdweg 1275 te Hoofddorp |  |
NL Hoofdweg 1275, 2131 ab Hoofddorp = Hoofdweg 1275 | Hoofddorp | 2131 AB
SE Storgatan 123 456 78 Borås = Storgatan 123 | Borås | 456 78
PL ul. Długa 12/3, 00-238 Warszawa = ul. Długa 12/3 | Warszawa | 00-238
HU 1051 Budapest, Nádor utca 5. = Nádor utca 5. | Budapest | 1051
ES Calle Mayor 5, 2º izq, C.P. 28013 Madrid = Calle Mayor 5, 2º izq | Madrid | 28013
IT Via Tuscolana 1234, 00173 Roma RM = Via Tuscolana 1234 | Roma RM | 00173
BR Av. Paulista, 1578 - Bela Vista, São Paulo - SP, CEP 01310-200 = Av. Paulista, 1578 | Bela Vista, São Paulo - SP | 01310-200
AR Avenida 9 de Julio 1234, Buenos Aires = Avenida 9 de Julio 1234 | Buenos Aires |
AU Unit 1204, 1500 Pacific Hwy, Sydney NSW 2000 = Unit 1204, 1500 Pacific Hwy | Sydney NSW | 2000
AU 3/1500 Pacific Hwy, Sydney = 3/1500 Pacific Hwy | Sydney |
IN 12 MG Road, Bengaluru - 560 001, Karnataka = 12 MG Road | Bengaluru, Karnataka | 560 001
JP 〒100-0001 東京都千代田区千代田1-1 = 東京都千代田区千代田1-1 |  | 100-0001
AE Villa 12345, Al Wasl Road, Dubai = Villa 12345, Al Wasl Road | Dubai |`;

test.each(CELLS.trim().split('\n'))('%s', (line) => {
  const [cell, lines] = line.slice(3).split(' = ');
  expect(read(line.slice(0, 2), cell)).toBe(lines);
});

test('the map says where the town begins, and which number is a postcode', () => {
  const names = { towns: keyIndexOf([['tacoma', 0]]), postcodes: keyIndexOf([['98402', 0]]) };
  expect(read('US', '12 Broadway Tacoma 98402')).toBe('12 Broadway Tacoma |  | 98402 ?');
  expect(read('US', '12 Broadway Tacoma 98402', names)).toBe('12 Broadway | Tacoma | 98402');
  expect(read('US', '12 Broadway, 98402 Tacoma', names)).toBe('12 Broadway | Tacoma | 98402');
});

test('a second line that was given comes before the town', () => {
  const given = { address_line_1: '7 Park Road\nNewport\nNP19 9BQ', address_line_2: 'Flat 2' };
  expect(readAddress(given, 'GB').address_line_2).toBe('Flat 2, Newport');
});

test('every country’s own examples are found where it puts them', () => {
  const missed = getAllCountries().flatMap(({ countryCode: country }) =>
    getCountryByCode(country).examplePostalCodes.filter((code) => {
      const { putsPostcodeFirst, isPostcode } = formsOf(country);
      const cell = `Kalo 7, ${putsPostcodeFirst ? `${code} Mirava` : `Mirava ${code}`}`;
      return isPostcode(code) && readAddress({ address_line_1: cell }, country).postal_code !== code;
    }),
  );
  // Bermuda's: one has no digit, and the other reads as a floor.
  expect(missed).toEqual(['FL 07', 'HM GX']);
});

test('noughts that a spreadsheet dropped come back only where the country has them', () => {
  const codes = { DE: '1067', NO: '150', FI: '100', AT: '1010', US: '123' };
  const usual = Object.entries(codes).map(([country, code]) => usualPostcode(code, country));
  expect(usual).toEqual(['01067', '0150', '00100', '1010', '123']);
});

test('no word is dropped or invented, whatever their order', () => {
  const cells = CELLS.trim().split('\n');
  const wordsOf = (text) => (text.toUpperCase().match(/[\p{L}\d]+/gu) ?? []).sort();
  // A postcode's label is dropped, and a British one gets its space.
  const words = cells
    .flatMap((line) => line.slice(3).split(' = ')[0].split(/,? /))
    .filter((word) => !/^(CEP|C\.P\.|np199bq)$/.test(word));
  const piece = fc.tuple(fc.constantFrom(...words), fc.constantFrom(' ', ' ', ', ', '\n', ' - '));
  const country = fc.constantFrom(...cells.map((line) => line.slice(0, 2)));
  fc.assert(
    fc.property(country, fc.array(piece, { minLength: 1, maxLength: 9 }), (country, pieces) => {
      const cell = pieces.flat().slice(0, -1).join('');
      const lines = Object.values(readAddress({ address_line_1: cell }, country));
      expect(wordsOf(lines.join(' '))).toEqual(wordsOf(cell));
    }),
    { seed: 21, numRuns: 5000 },
  );
});
