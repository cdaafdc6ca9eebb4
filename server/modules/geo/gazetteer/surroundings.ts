// What the rest of an address says for or against a place that its street and number point to.

import { range } from '../../../../domain/collections/lists.ts';
import { memoize } from '../../../../domain/collections/memoize.ts';
import { type Box, metresOutside } from '../../../../domain/geo/boxes.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { LANGUAGES } from '../../../../domain/text/languages.ts';
import { type Span, spansOf } from './findNames.ts';
import { valuesAt, valuesOneSlipFrom } from './keyIndex.ts';
import type { Gazetteer, Postcode } from './model.ts';
import type { Word } from './readText.ts';
import { districtOf, isOneSlip, postcodeKeyOf, withoutUmlauts, wordsIn } from './spelling.ts';

const NEAR_METRES = 300;
/** Farther than this from its postcode or its town, a street is a namesake. */
export const NAMESAKE_METRES = 3000;
const SHORTEST_TOWN_WITH_SLIP = 5;

export type Agreement = 'same' | 'near' | 'neutral' | 'against';

export const postcodeAt = ({ postcodes, postcodeKeys }: Gazetteer, key: string): Postcode | undefined =>
  postcodes[valuesAt(postcodeKeys, key)[0] ?? -1];

/** `own` is the postcode on the map for the point, or for a house near it. */
export function postcodeAgreement(
  gazetteer: Gazetteer,
  typed: string,
  point: Point,
  own: string | null,
): Agreement {
  if (!typed) return 'neutral';
  const ownKey = postcodeKeyOf(own ?? '');
  if (ownKey === typed) return 'same';
  const known = postcodeAt(gazetteer, typed);
  if (!known && isOneSlip(typed, ownKey)) return 'near';
  const box = known?.box ?? gazetteer.districts.get(typed) ?? gazetteer.districts.get(districtOf(typed));
  if (!box) return own ? 'against' : 'neutral';
  const metres = metresOutside(box, point);
  if (metres > NAMESAKE_METRES) return 'against';
  return known && metres < NEAR_METRES ? 'near' : 'neutral';
}

export const localityKeyOf = (words: readonly string[]): string => withoutUmlauts(words.join(''));

/** A town, suburb or county that the text names. A country has no boxes, as it holds them all. */
export interface NamedLocality extends Span {
  key: string;
  boxes: Box[];
}

const namesOfCountry = memoize((country: string): string[] => {
  const locales = [...LANGUAGES, new Intl.Locale(`und-${country}`).maximize().language];
  const names = locales.map((locale) => new Intl.DisplayNames(locale, { type: 'region' }).of(country) ?? '');
  return [country, ...names].map((name) => localityKeyOf(wordsIn(name)));
});

export function localitiesIn(
  { localities, localityBoxes, country }: Gazetteer,
  words: readonly Word[],
): NamedLocality[] {
  return spansOf(words).flatMap(({ from, to, texts, isOnePart }) => {
    if (!isOnePart) return [];
    const key = localityKeyOf(texts);
    if (namesOfCountry(country).includes(key)) return [{ from, to, key, boxes: [] }];
    const exact = [...valuesAt(localities.forward, key)];
    const maySlip = exact.length === 0 && key.length >= SHORTEST_TOWN_WITH_SLIP && !/\d/.test(key);
    const found = maySlip ? valuesOneSlipFrom(localities, key) : exact;
    return found.length > 0 ? [{ from, to, key, boxes: found.map((at) => localityBoxes[at] as Box) }] : [];
  });
}

export const isWithin = ({ boxes }: NamedLocality, point: Point): boolean =>
  boxes.length === 0 || boxes.some((box) => metresOutside(box, point) < NAMESAKE_METRES);

export const placesIn = ({ from, to }: Span): number[] => range(from, to - 1);

export const areApart = (a: Span, b: Span): boolean => a.to <= b.from || b.to <= a.from;
