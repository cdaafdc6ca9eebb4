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
  applyOrderChanges([{ id: 1, version: 1, live: true, number: 'A', metadata: { large: true } }]);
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
