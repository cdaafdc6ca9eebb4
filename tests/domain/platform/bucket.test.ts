import { expect, test, vi } from 'vitest';
import { bucketStore } from '../../../server/db/files/bucket.ts';
import { PlaceDown } from '../../../server/db/files/fileStore.ts';
import { useEndpoint } from '../../support/endpoint.ts';
import { whenDone } from '../../support/whenDone.ts';

async function bucketAnswering(status) {
  const endpoint = await useEndpoint(status);
  vi.stubEnv('AWS_ENDPOINT_URL', `http://127.0.0.1:${endpoint.port}`);
  vi.stubEnv('AWS_ACCESS_KEY_ID', 'key').stubEnv('AWS_SECRET_ACCESS_KEY', 'secret');
  whenDone(() => vi.unstubAllEnvs());
  return { endpoint, put: () => bucketStore('s3://firm').put('a', Buffer.from('picture')) };
}

test('a bucket’s passing failure is tried again', async () => {
  const { endpoint, put } = await bucketAnswering(503);
  const putting = put();
  await vi.waitUntil(() => endpoint.heard.length > 0, { interval: 1, timeout: 20_000 });
  endpoint.status = 200;
  await putting;
  expect(endpoint.heard.at(-1)).toMatchObject({ status: 200, body: 'picture' });
});

test.each([
  [500, 4, true],
  [403, 1, false],
])('a lasting %i is tried %i times', async (status, tries, isDown) => {
  const { endpoint, put } = await bucketAnswering(status);
  const error = await put().catch((failure) => failure);
  expect([endpoint.heard.length, error instanceof PlaceDown]).toEqual([tries, isDown]);
});
