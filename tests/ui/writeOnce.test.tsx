import { HttpError } from 'react-admin';
import { expect, test } from 'vitest';
import { writeOnce } from '../../dataProviders/writeOnce.ts';

/** Sends each body in turn, and loses every reply. Gives for each the first try that had its key. */
async function triesOf(method, bodies) {
  const keys = [];
  async function lose(key) {
    keys.push(key);
    throw new HttpError('No answer', 0);
  }
  for (const body of bodies) await expect(writeOnce('/orders/1', { method, body }, lose)).rejects.toThrow();
  return keys.map((key) => keys.indexOf(key));
}

test('an edit keeps its key only while it is the same edit', async () => {
  expect(await triesOf('PUT', ['a', 'a', 'b', 'a'])).toEqual([0, 0, 2, 3]);
});

test('a creation keeps its key whatever is corrected, as the first may have been stored', async () => {
  expect(await triesOf('POST', ['a', 'a', 'b', 'a'])).toEqual([0, 0, 0, 0]);
});
