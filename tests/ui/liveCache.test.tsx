import { QueryObserver } from '@tanstack/react-query';
import { expect, onTestFinished, test } from 'vitest';
import { positions } from '../../dataProviders/liveDrivers.ts';
import { applyOrderChanges } from '../../dataProviders/liveOrders.ts';
import { readAllAgain } from '../../dataProviders/liveUpdates.ts';
import { queryClient } from '../../dataProviders/queryClient.ts';

test('a first read that began before the socket opened is followed by another', async () => {
  let stored = 'old';
  const queryFn = () => Promise.resolve(stored);
  const observer = new QueryObserver(queryClient, {
    queryKey: ['snapshot'],
    queryFn,
    staleTime: Number.POSITIVE_INFINITY,
  });
  onTestFinished(observer.subscribe(() => undefined));
  stored = 'new';
  await readAllAgain();
  expect(queryClient.getQueryData(['snapshot'])).toBe('new');
});

test('a live order that changes keeps only the fields that live screens need', () => {
  queryClient.setQueryData(['live_orders'], []);
  applyOrderChanges([
    { id: 1, version: 1, live: true, status: 'assigned', number: 'A', metadata: { large: true } },
  ]);
  const [kept] = queryClient.getQueryData(['live_orders']);
  expect(kept.number).toBe('A');
  expect(kept).not.toHaveProperty('metadata');
});

test('only the trails that are shown are kept', () => {
  const location = { lat: 51, lng: -3 };
  positions.trace(1);
  positions.put([1, 2].map((id) => ({ id, location, recorded_at: '2027-01-01T10:00:00.000Z' })));
  expect([positions.trailOf(1), positions.trailOf(2)]).toEqual([[location], []]);
  positions.trace(undefined);
  expect(positions.trailOf(1)).toEqual([]);
});

test('an order that is moved to another day leaves today’s orders for that day’s, and comes back in a driver’s hands', () => {
  const keys = [['live_orders'], ['live_orders', '2027-01-20']];
  for (const key of keys) queryClient.setQueryData(key, []);
  const heldAfter = (version, day, status = 'open') => {
    const times = { day, job_at: `${day}T15:00:00.000Z`, deadline_at: `${day}T16:00:00.000Z` };
    const order = {
      id: 1,
      live: true,
      risks: [],
      time_zone: 'Europe/London',
      updated_at: '2027-01-12T10:00:00.000Z',
    };
    applyOrderChanges([{ ...order, ...times, version, status }]);
    return keys.map((key) => queryClient.getQueryData(key).length);
  };
  expect(heldAfter(1, '2027-01-12')).toEqual([1, 0]);
  expect(heldAfter(2, '2027-01-20')).toEqual([0, 1]);
  expect(heldAfter(3, '2027-01-20', 'assigned')).toEqual([1, 1]);
});

test('a position that was stamped by a fast clock hides no later one', () => {
  const at = (lat, hours) => ({
    id: 9,
    location: { lat, lng: 0 },
    recorded_at: new Date(Date.now() + hours * 3_600_000).toISOString(),
  });
  for (const position of [at(1, 24), at(2, 0), at(3, -1)]) positions.put([position]);
  expect(positions.get(9).location.lat).toBe(2);
});
