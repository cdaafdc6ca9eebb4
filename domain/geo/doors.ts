import { metresBetween, nearest, type Point } from './points.ts';

/** A phone's own error, and the way from the kerb. */
const AT_THE_PIN_METRES = 25;
/** One delivery moves a pin so far. Beyond that it may have been tapped further down the road, and takes a second. */
const ON_ONE_WORD_METRES = { exact: 150, guessed: 600 };
const AGREEING_METRES = 50;
/** Beyond this it was handed over somewhere else. */
const FARTHEST_METRES = 2000;
const SIGHTINGS_KEPT = 5;

export interface Door {
  location: Point;
  sightings: Point[];
  is_doubted: boolean;
}

/** Where an address's door is, once a delivery that was sent to `pin` has been made at `here`. Nothing if that says nothing. */
export function doorAfter(
  known: Door | undefined,
  pin: Point,
  isGuess: boolean,
  here: Point,
): Door | undefined {
  const away = metresBetween(pin, here);
  if (away > FARTHEST_METRES) return undefined;
  // A pin that is right stays as it is, so that one address keeps one price.
  const sighting = away <= AT_THE_PIN_METRES ? pin : here;
  const sightings = [sighting, ...(known?.sightings ?? [])].slice(0, SIGHTINGS_KEPT);
  const agreeing = (point: Point): number =>
    sightings.filter((each) => metresBetween(each, point) <= AGREEING_METRES).length;
  const standing = known && !known.is_doubted ? [known.location] : [];
  const location = nearest([...standing, ...sightings], (point) => -agreeing(point)) ?? sighting;
  const isBelieved =
    standing.length > 0 ||
    agreeing(location) > 1 ||
    away <= ON_ONE_WORD_METRES[isGuess ? 'guessed' : 'exact'];
  return { location, sightings, is_doubted: !isBelieved };
}
