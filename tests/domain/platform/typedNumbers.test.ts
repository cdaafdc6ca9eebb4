import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../domain/text/languages.ts';
import { numberToType, typedNumber } from '../../../domain/text/typedNumbers.ts';

test.each(LANGUAGES)('in %s, a comma or a point marks decimals, and what is shown reads back', (language) => {
  const read = (text) => typedNumber(text, language);
  expect(['4,50', ' 4.5 ', '4,', ',5', '-0,125', '1250'].map(read)).toEqual([4.5, 4.5, 4, 0.5, -0.125, 1250]);
  for (const text of ['', '-', 'four', '1,25.00', '1,250,00', '12 50', '1e3']) expect(read(text)).toBeNaN();
  for (const text of ['1,200.50', '1.200,50', '1 200,5', '1\u202f200,50', '1’200.50'])
    expect(read(text)).toBe(1200.5);
  expect(['1,200,000', '1.200.000', '-1 200'].map(read)).toEqual([1_200_000, 1_200_000, -1200]);
  for (const value of [1.255, 1250, 12_500.5, -3])
    expect(read(numberToType(value, language, 0, 3))).toBe(value);
});

test('what may be a mark for thousands is refused', () => {
  expect([typedNumber('1,250', 'en'), typedNumber('1.250', 'it')]).toEqual([Number.NaN, Number.NaN]);
});
