import { metresAcross, middleOfBox } from '../../../../domain/geo/boxes.ts';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import {
  GEO_WARNINGS,
  type GeoWarning,
  type Placement,
  type WrittenAddress,
} from '../../../../domain/orders/placement.ts';
import { findNames } from './findNames.ts';
import type { Gazetteer } from './model.ts';
import { comesBefore, type Reading, readingsOf } from './readings.ts';
import { readText, type TypedAddress } from './readText.ts';
import { isNumber, postcodeKeyOf } from './spelling.ts';
import { localitiesIn, NAMESAKE_METRES, postcodeAt } from './surroundings.ts';

/** Readings whose costs differ by less are both possible. */
const CLEAR_LEAD = 2;
/** Two readings that are closer than this are one place. */
const SAME_PLACE_METRES = 250;
/** The middle of a wider postcode is no better than no pin. */
const WIDEST_POSTCODE_METRES = 1000;

export interface MapPlacement extends Placement {
  /** The address as the map spells it, if its street and number were made out. */
  spelt?: WrittenAddress;
  /** Its street was taken for a slip of the map's. */
  isSlip?: boolean;
  /** Why a street or place that the map has by that name was not taken. */
  doubt?: 'two_places' | 'elsewhere' | 'other_words';
}

/** A slip is looked for only if the words as they stand do not lead straight to a house. */
export function readingsFor(gazetteer: Gazetteer, typed: TypedAddress): Reading[] {
  const localities = localitiesIn(gazetteer, typed.words);
  const read = (withSlips: boolean): Reading[] =>
    readingsOf({ ...typed, gazetteer, localities, names: findNames(gazetteer, typed.words, withSlips) });
  const readings = read(false);
  const best = readings.find(({ isElsewhere }) => !isElsewhere);
  const isSure = best?.level === 'house' && best.strays === 'none' && best.cost <= (typed.postcode ? -4 : 0);
  return isSure ? readings : read(true);
}

/** Few houses are mapped in some places, so a namesake that lacks the number is not ruled out by that. */
function isRival(other: Reading, best: Reading): boolean {
  const metres = metresBetween(other.point, best.point);
  if (metres < SAME_PLACE_METRES) return false;
  if (other.level === 'house' && comesBefore(other, best) && other.evidence <= best.evidence) return true;
  const [a, b] = [other.match, best.match];
  const isNamesake = a.named !== b.named && a.from === b.from && a.to === b.to && a.fit === b.fit;
  // In one town, a stretch with no numbers is more likely part of the same street.
  const isOtherTown = metres > NAMESAKE_METRES && !!a.named.locality && a.named.locality !== b.named.locality;
  const mayHaveIt = other.level === 'between' && (other.isLikely ?? isOtherTown);
  const isAsLikely = isNamesake && mayHaveIt && other.evidence <= best.evidence && best.agreement !== 'same';
  return other.cost - best.cost < CLEAR_LEAD || (isAsLikely && best.level === 'house');
}

function placement(
  { postcode, words }: TypedAddress,
  location: Point | null,
  holds: Partial<Record<GeoWarning, unknown>>,
  postal_code: string | null = null,
): Placement {
  const all = {
    postcode_missing: !postcode,
    not_enough_information: !words.some(({ text }) => isNumber(text)),
    ...holds,
  };
  return { location, postal_code, warnings: GEO_WARNINGS.filter((warning) => all[warning]) };
}

function byPostcode(gazetteer: Gazetteer, typed: TypedAddress): Placement {
  const box = postcodeAt(gazetteer, typed.postcode)?.box;
  return box && metresAcross(box) < WIDEST_POSTCODE_METRES
    ? placement(typed, middleOfBox(box), { coordinates_imprecise: true })
    : placement(typed, null, { address_not_found: true });
}

function placed(
  typed: TypedAddress,
  { level, point, postcode, line, strays, agreement, match }: Reading,
): MapPlacement {
  const isItself = level === 'house' || level === 'place';
  const own = isItself ? postcode : null;
  const holds = {
    ...(isItself && { not_enough_information: false }),
    coordinates_imprecise: !isItself || (strays !== 'none' && agreement !== 'same'),
    postcode_conflict: typed.postcode && own && !postcodeKeyOf(own).startsWith(typed.postcode),
  };
  return {
    ...placement(typed, point, holds, own),
    isSlip: match.fit === 'slip',
    ...(level !== 'street' && { spelt: { address_line_1: line, postal_code: own } }),
  };
}

/** Where the map puts an address, however it was typed. Where it could be either of two places, it gives neither. */
export function findAddress(gazetteer: Gazetteer, address: WrittenAddress): MapPlacement {
  const typed = readText(gazetteer, address);
  const all = readingsFor(gazetteer, typed);
  const [best, ...others] = all.filter(({ isElsewhere }) => !isElsewhere);
  if (!best) {
    const isDisputed =
      all[0]?.level === 'house' && all[0].strays === 'none' && postcodeAt(gazetteer, typed.postcode);
    const found = isDisputed
      ? placement(typed, null, { postcode_conflict: true, coordinates_unresolved: true })
      : byPostcode(gazetteer, typed);
    return all.length > 0 ? { ...found, doubt: 'elsewhere' } : found;
  }
  const unresolved = placement(typed, null, { coordinates_unresolved: true });
  const inPostcode = byPostcode(gazetteer, typed);
  if (best.strays === 'only' && best.agreement === 'neutral')
    return {
      ...(inPostcode.location || best.level !== 'house' ? inPostcode : unresolved),
      doubt: 'other_words',
    };
  if (others.some((other) => isRival(other, best))) return { ...unresolved, doubt: 'two_places' };
  return best.level === 'street' && best.agreement === 'near' && inPostcode.location
    ? inPostcode
    : placed(typed, best);
}
