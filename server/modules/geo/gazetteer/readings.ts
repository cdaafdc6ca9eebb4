// Each way to read a typed address as a place on the map, with how unlikely it is.

import { metresOutside } from '../../../../domain/geo/boxes.ts';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import { joinAddress } from '../../../../domain/orders/addresses.ts';
import { buildingsOf, guessDoor, housesNumbered, numbersBeside, type TypedNumber } from './findDoor.ts';
import type { Fit, NameMatch, Span } from './findNames.ts';
import type { Gazetteer } from './model.ts';
import { isNumberWord, type TypedAddress, type Word } from './readText.ts';
import { isNumber, wordsIn } from './spelling.ts';
import { ASIDES, FILLERS, KINDS } from './streetWords.ts';
import {
  type Agreement,
  areApart,
  isWithin,
  localityKeyOf,
  type NamedLocality,
  placesIn,
  postcodeAgreement,
} from './surroundings.ts';

/** How closely the map has it: the house itself, a named place, the house's neighbours, or only the street. */
type Level = 'house' | 'place' | 'between' | 'street';

// A street that is spelt right outweighs a house on one that is not, unless the postcode is that house's.
const LEVEL_COST: Record<Level, number> = { house: 0, place: 2, between: 4, street: 7 };
const FIT_COST: Record<Fit, number> = { whole: 0, partial: 6, slip: 6 };
const POSTCODE_COST: Record<Agreement, number> = { same: -8, near: -4, neutral: 0, against: 0 };
const STRAY_WORD_COST = 4;
const OWN_TOWN_COST = -2;

/** A building stands within this of the street that its address names. */
const BESIDE_METRES = 500;

export interface Search extends TypedAddress {
  gazetteer: Gazetteer;
  names: NameMatch[];
  localities: NamedLocality[];
}

interface Spot {
  level: Level;
  point: Point;
  /** The map's, for it or for a house near it. */
  postcode: string | null;
  line: string;
  /** The words of its number. */
  places: number[];
  /** Whether the street's mapped numbers leave room for this one. Unset if it has none. */
  isLikely?: boolean;
}

export interface Reading extends Spot {
  match: NameMatch;
  agreement: Agreement;
  /** What the postcode and the town add to the cost. */
  evidence: number;
  cost: number;
  /** Words next to the name or after it that the map does not explain. They may name another street or town. */
  strays: 'none' | 'some' | 'only';
  isElsewhere: boolean;
}

function spotsAtNumber({ gazetteer, postcode }: Search, { named }: NameMatch, number: TypedNumber): Spot[] {
  const lineOf = (label: string): string =>
    joinAddress({ number: label, street: named.name }, gazetteer.country);
  const { places } = number;
  const houses = buildingsOf(housesNumbered(gazetteer, named, number), postcode);
  if (houses.length > 0)
    return houses.map((house) => ({ ...house, level: 'house', line: lineOf(house.label), places }));
  const guess = number.door > 0 ? guessDoor(gazetteer, named, number.door) : undefined;
  const { point, isLikely } = guess ?? { point: named.point, isLikely: undefined };
  const level = number.door > 0 ? 'between' : 'street';
  return [
    {
      level,
      point,
      isLikely,
      places,
      postcode: guess?.postcode ?? named.postcode,
      line: lineOf(number.label),
    },
  ];
}

const isStreet = ({ named }: NameMatch): boolean => named.box !== undefined;

const isBeside = ({ named }: NameMatch, point: Point): boolean =>
  (named.box ? metresOutside(named.box, point) : metresBetween(named.point, point)) < BESIDE_METRES;

/** A place's name comes before any street, and is not the town's. If a street follows, the place is on it. */
function couldBePlace({ words, names, localities }: Search, match: NameMatch): boolean {
  const { from, to, named, fit } = match;
  const leads = words.slice(0, from).every(({ text, unit }) => unit || !(isNumber(text) || KINDS.has(text)));
  const isTown = localities.some((town) => town.from === from && town.to === to);
  const streets = names.filter((each) => isStreet(each) && each.fit === 'whole' && areApart(each, match));
  const isOnStreet = streets.length === 0 || streets.some((street) => isBeside(street, named.point));
  return fit !== 'partial' && leads && !isTown && isOnStreet;
}

function spotsOf(search: Search, match: NameMatch): Spot[] {
  const { named, fit, from, to } = match;
  const { words } = search;
  const itself = { point: named.point, postcode: named.postcode, line: named.name, places: [] };
  if (!isStreet(match)) return couldBePlace(search, match) ? [{ ...itself, level: 'place' }] : [];
  const isKind = (word?: Word, inner?: Word): boolean =>
    !!word && word.part === inner?.part && KINDS.has(word.text) && !isNumberWord(word);
  // `Chepstow Close` is not `Chepstow Road` with its kind left out.
  if (fit !== 'whole' && (isKind(words[from - 1], words[from]) || isKind(words[to], words[to - 1])))
    return [];
  const numbers = numbersBeside(words, match);
  if (numbers.length > 0) return numbers.flatMap((number) => spotsAtNumber(search, match, number));
  return fit === 'partial' ? [] : [{ ...itself, level: 'street' }];
}

/** What comes in a part of its own before the name is a person, a firm or a building, and does not count. */
function strayWords({ words, names, localities }: Search, match: NameMatch, spot: Spot): Word[] {
  const around = [
    ...localities.filter((town) => isWithin(town, spot.point)),
    ...names.filter((other) => other.fit === 'whole' && isBeside(other, spot.point)),
  ].filter((span) => areApart(span, match));
  const explained = new Set([...spot.places, ...[match, ...around].flatMap(placesIn)]);
  const numberAt = spot.places[0] ?? match.from;
  // A number before the name shows where the address begins.
  const first =
    numberAt < match.from ? numberAt : words.findIndex(({ part }) => part === words[match.from]?.part);
  return words.filter(
    (word, at) =>
      at >= first && !explained.has(at) && !word.unit && !ASIDES.has(word.text) && !FILLERS.has(word.text),
  );
}

function weigh(search: Search, match: NameMatch, spot: Spot): Reading {
  const { gazetteer, postcode, localities, words } = search;
  const onMap = postcodeAgreement(gazetteer, postcode, spot.point, spot.postcode ?? match.named.postcode);
  const isOwn = spot.postcode && (spot.level === 'house' || spot.level === 'place');
  const agreement = onMap === 'same' && !isOwn ? 'near' : onMap;
  const towns = localities.filter((town) => town.from >= match.to && town.boxes.length > 0);
  const ownTown = localityKeyOf(wordsIn(match.named.locality ?? ''));
  const evidence = POSTCODE_COST[agreement] + (towns.some(({ key }) => key === ownTown) ? OWN_TOWN_COST : 0);

  const strays = strayWords(search, match, spot);
  const town = towns.find((each) => isWithin(each, spot.point));
  const isOtherTown = (word: Word): boolean =>
    towns.some((each) => placesIn(each).includes(words.indexOf(word)));
  // What follows the town is its county or country.
  const telling = strays.filter(
    (word) => !isNumberWord(word) && (!town || words.indexOf(word) < town.from || isOtherTown(word)),
  );
  const isInName = telling.some((word) => words.indexOf(word) < match.from);
  return {
    ...spot,
    match,
    agreement,
    evidence,
    cost:
      LEVEL_COST[spot.level] + FIT_COST[match.fit] + evidence + STRAY_WORD_COST * Math.min(strays.length, 3),
    strays: telling.length === 0 ? 'none' : town && !isInName ? 'some' : 'only',
    isElsewhere: agreement === 'against' || (telling.some(isOtherTown) && agreement === 'neutral'),
  };
}

const spanOf = ({ match, places }: Reading): Span => ({
  from: Math.min(match.from, ...places),
  to: Math.max(match.to, ...places.map((place) => place + 1)),
});

/** Whether `first` is a whole address, with its number, that ends before `second` begins. */
export const comesBefore = (first: Reading, second: Reading): boolean =>
  first.places.length > 0 && first.match.fit === 'whole' && spanOf(first).to <= spanOf(second).from;

/** An address that other words lead up to, after the real one, as in `…, if out leave at 9 Mill Lane`. */
function isAside(words: readonly Word[], reading: Reading, all: readonly Reading[]): boolean {
  const { from } = spanOf(reading);
  const before = words[from - 1];
  if (!before || before.unit || before.part !== words[from]?.part) return false;
  return all.some((other) => comesBefore(other, reading) && spanOf(other).to < from);
}

/** The likeliest first. */
export function readingsOf(search: Search): Reading[] {
  const all = search.names.flatMap((match) =>
    spotsOf(search, match).map((spot) => weigh(search, match, spot)),
  );
  return all.filter((reading) => !isAside(search.words, reading, all)).sort((a, b) => a.cost - b.cost);
}
