import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import { estimateMetres } from '../../../../domain/geo/travel.ts';
import { pointsOf, type Router } from './router.ts';

/** Up to this, the way from the road is a drive or a yard. Beyond it, it is a road that the map lacks. */
const YARD_METRES = 150;

const gapTo = (pin: Point, road: Point = pin): number =>
  metresBetween(pin, road) > YARD_METRES ? estimateMetres(pin, road) : 0;

/** A map has an edge, where its routes end. This adds the estimate for the rest of the way. */
export const toTheDoor = (router: Router): Router => ({
  ...router,
  async route(from, to) {
    const road = await router.route(from, to);
    if (!road) return null;
    const line = pointsOf(road);
    const gaps = [gapTo(from, line[0]), gapTo(to, line.at(-1))] as const;
    // A trip that lies wholly past the edge need not touch the map's roads.
    return gaps.every(Boolean) && gaps[0] + gaps[1] > estimateMetres(from, to)
      ? null
      : { ...road, metres: road.metres + gaps[0] + gaps[1] };
  },
});
