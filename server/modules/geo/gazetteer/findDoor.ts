import { range } from '../../../../domain/collections/lists.ts';
import { metresBetween, nearest, type Point, partWay } from '../../../../domain/geo/points.ts';
import type { Span } from './findNames.ts';
import { numberKeyOf } from './houseNumbers.ts';
import { type Gazetteer, type House, housesOn, type Named } from './model.ts';
import { isNumberWord, type Word } from './readText.ts';
import { isNumber, postcodeKeyOf } from './spelling.ts';
import { ASIDES } from './streetWords.ts';

/** Numbers that are mapped farther apart than this are not neighbours on one stretch of road. */
const FARTHEST_NEIGHBOURS_METRES = 1500;
/** Entries of one number that are closer than this are one building's. */
const ONE_BUILDING_METRES = 250;

/** A house's number as it was typed beside a street's name. */
export interface TypedNumber {
  /** What it could be on the map, the fullest first: `5a12`, `5a`, `5`. */
  keys: string[];
  door: number;
  label: string;
  /** The words that it takes up. */
  places: number[];
}

const textsOf = (words: readonly Word[]): string[] => words.map(({ text }) => text);

/** `own` is the house's number. Whatever is joined to it in `run` may be part of it too, or be a flat's. */
function typedNumber(run: readonly Word[], own: readonly Word[], places: number[]): TypedNumber {
  const door = own[0]?.text ?? '';
  const isLettered = own.length > 1 && !isNumber(own[1]?.text);
  const house = own.slice(0, isLettered ? 2 : 1);
  // In `5 A 12` the letter is a stair of house 5. In `55b` it is a house of its own.
  const bare = isLettered && own.length > 2 ? [door] : [];
  const keys = [run, own, house].map((some) => numberKeyOf(textsOf(some)));
  return {
    keys: [...new Set([...keys, ...bare])],
    door: Number(door),
    label: textsOf(house).join(''),
    places,
  };
}

function numberBefore(words: readonly Word[], start: number): TypedNumber[] {
  let to = start;
  while (words[to - 1]?.unit) to--;
  let from = to;
  while (isNumberWord(words[from - 1]) && (from === to || words[from - 1]?.part === words[from]?.part))
    from--;
  while (from < to && !isNumber(words[from]?.text)) from++;
  const run = words.slice(from, to);
  if (run.length === 0) return [];
  // Of `2/12` and `2 12`, the first is the flat's. `12-14` and `12 1/2` are one number.
  const isFraction = run.length === 3 && run[2]?.gap === '/';
  const last = isFraction
    ? 0
    : run.findLastIndex(({ text, gap }, at) => isNumber(text) && (at === 0 || !gap.includes('-')));
  return [typedNumber(run, run.slice(last), range(from, to - 1))];
}

function numberAfter(words: readonly Word[], end: number): TypedNumber[] {
  const from = ASIDES.has(words[end]?.text ?? '') || words[end]?.text === 'n' ? end + 1 : end;
  if (!isNumberWord(words[from]) || !isNumber(words[from]?.text)) return [];
  let to = from + 1;
  while (isNumberWord(words[to]) && words[to]?.part === words[from]?.part) to++;
  const run = words.slice(from, to);
  return [typedNumber(run, run, range(end, to - 1))];
}

/** The numbers on either side of a name. On an estate, a unit's is the only one. */
export function numbersBeside(words: readonly Word[], { from, to }: Span): TypedNumber[] {
  const numbers = [...numberBefore(words, from), ...numberAfter(words, to)];
  const unit = words[from - 1]?.unit ?? words[to]?.unit;
  if (numbers.length > 0 || !unit) return numbers;
  const [, door = '', letter = ''] = /^unit(\d+)(\p{L}?)$/u.exec(unit) ?? [];
  return [
    { keys: door ? [unit, door + letter] : [unit], door: Number(door), label: door + letter, places: [] },
  ];
}

/** The houses that have the number. There may be several, as each shop in a building has its address. */
export function housesNumbered(gazetteer: Gazetteer, street: Named, { keys }: TypedNumber): House[] {
  const houses = housesOn(gazetteer, street, ({ key }) => keys.includes(key));
  const key = keys.find((each) => houses.some((house) => house.key === each));
  const best = houses.filter((house) => house.key === key);
  return best.some(({ isImplied }) => !isImplied) ? best.filter(({ isImplied }) => !isImplied) : best;
}

/** One house for each building that has the number: the one amid the others, and of the typed postcode if any is. */
export function buildingsOf(all: readonly House[], postcode: string): House[] {
  const inPostcode = all.filter((house) => postcode && postcodeKeyOf(house.postcode ?? '') === postcode);
  const houses = inPostcode.length > 0 ? inPostcode : all;
  const isBeside = (a: House, b: House): boolean => metresBetween(a.point, b.point) < ONE_BUILDING_METRES;
  const middle = nearest(houses, (house) =>
    houses.reduce((sum, { point }) => sum + metresBetween(point, house.point), 0),
  );
  if (!middle) return [];
  const building = {
    ...middle,
    postcode:
      middle.postcode ?? houses.find((each) => isBeside(each, middle) && each.postcode)?.postcode ?? null,
  };
  return [
    building,
    ...buildingsOf(
      houses.filter((house) => !isBeside(house, middle)),
      postcode,
    ),
  ];
}

export interface Guess {
  point: Point;
  postcode: string | null;
  /** Whether the street's mapped numbers leave room for this one. */
  isLikely: boolean;
}

/** Where a number that is not on the map would be: between its neighbours, on their side of the street if it has any. */
export function guessDoor(gazetteer: Gazetteer, street: Named, door: number): Guess | undefined {
  const all = housesOn(gazetteer, street, (number) => number.door > 0);
  const sameSide = all.filter((house) => (house.door - door) % 2 === 0);
  const neighboursIn = (houses: House[]): (House | undefined)[] => [
    houses.findLast((house) => house.door <= door),
    houses.find((house) => house.door >= door),
  ];
  const [below, above] = [sameSide, all].map(neighboursIn).find((pair) => pair.every(Boolean)) ?? [];
  const next = nearest(sameSide.length > 0 ? sameSide : all, (house) => Math.abs(house.door - door));
  if (!next) return undefined;
  if (!below || !above || metresBetween(below.point, above.point) > FARTHEST_NEIGHBOURS_METRES)
    return { ...next, isLikely: !!below };
  const share = (door - below.door) / (above.door - below.door || 1);
  return { point: partWay(below.point, above.point, share), postcode: next.postcode, isLikely: true };
}
