import { expect, test } from 'vitest';
import { range } from '../../../domain/collections/lists.ts';
import { doorAfter } from '../../../domain/geo/doors.ts';
import { doorSeconds, learnPace, motionOf, NO_PACE } from '../../../domain/geo/pace.ts';
import { VAN } from '../../../domain/geo/travel.ts';
import { CENTRE, north } from '../../support/firm.ts';

const stops = (count, more) =>
  range(1, count).map(() => ({
    ...{ transport_type: 'van', hour: 10, leg_seconds: 400, road_seconds: 200, estimate_seconds: 320 },
    ...{ kind: 'delivery', stated_seconds: 120, door_seconds: 60, ...more },
  }));
const slowdown = (all, hour = 10, vehicle = VAN) => motionOf(learnPace(all), vehicle, hour).slowdown;

test('a pace starts cautious, and moves to what is seen as legs add up', () => {
  expect(motionOf(NO_PACE, VAN, 10)).toEqual({ mode: 'car', slowdown: 1.4, speed: 30 });
  expect(slowdown(stops(1))).toBeLessThan(1.55);
  expect(slowdown(stops(200))).toBeCloseTo(2, 1);
  expect(motionOf(learnPace(stops(200)), VAN, 10).speed).toBeCloseTo(24, 0);
});

test('each vehicle and each hour has its own, and an hour with no legs has the day’s', () => {
  const day = [...stops(200), ...stops(100, { hour: 17, leg_seconds: 600 })];
  expect(
    [slowdown(day), slowdown(day, 17), slowdown(day, 3)].map((factor) => Math.round(factor * 10) / 10),
  ).toEqual([2, 2.9, 2.3]);
  expect(slowdown(day, 10, { transport_type: 'bicycle', speed: null })).toBe(1.15);
  expect(slowdown(day, 10, { ...VAN, speed: 60 })).toBe(slowdown(day) / 2);
});

test('lunches, steps tapped late and hops next door change nothing', () => {
  const odd = [
    { leg_seconds: 3600 },
    { leg_seconds: 1000 },
    { leg_seconds: 10 },
    { leg_seconds: 30, road_seconds: 8 },
    { leg_seconds: null },
  ];
  expect(slowdown([...stops(100), ...odd.flatMap((more) => stops(8, more))])).toBe(slowdown(stops(100)));
});

test('the time at the door is learnt for each stated time, once there are enough visits', () => {
  const pace = learnPace([
    ...stops(95),
    ...stops(3, { door_seconds: 2400 }),
    ...stops(5, { stated_seconds: 900 }),
  ]);
  const at = (kind, service_seconds) => doorSeconds(pace, { kind, service_seconds });
  expect([at('delivery', 120), at('delivery', 900), at('pickup', 120)]).toEqual([63, 900, 120]);
});

test('a time that someone stated for a door is not undone by what is learnt', () => {
  const pace = learnPace([
    ...stops(200, { door_seconds: 300 }),
    ...stops(40, { stated_seconds: 900, door_seconds: 10 }),
    ...stops(45, { stated_seconds: 600, door_seconds: 1100 }),
  ]);
  const at = (service_seconds) => doorSeconds(pace, { kind: 'delivery', service_seconds });
  expect([30, 120, 180, 600, 900].map(at)).toEqual([30, 296, 296, 1050, 900]);
});

test.each([
  ['at the pin, it stays', [10], false, 0],
  ['a little way off, it moves at once', [100], false, 100],
  ['far off, it takes a second delivery', [400], false, null],
  ['far off twice, it moves', [400, 410], false, 410],
  ['far off in two places, it stays in doubt', [400, 900], false, null],
  ['a guess gives way to one delivery', [400], true, 400],
  ['one stray tap does not move a door that is known', [100, 100, 500], false, 100],
  ['in another part of town, nothing is learnt', [5000, 5000], true, null],
])('a delivery made %s', (_, sightings, isGuess, metres) => {
  const door = sightings.reduce(
    (known, each) => doorAfter(known, CENTRE, isGuess, north(each)) ?? known,
    undefined,
  );
  expect(door && !door.is_doubted ? door.location : null).toEqual(
    metres === null ? null : metres ? north(metres) : CENTRE,
  );
});
