import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { pngOf } from './pictures.ts';

const GREY = 0;

/** A true PNG of grey noise, which like a photo does not shrink. It has about `side` squared bytes. */
export function noisePicture(side = 64) {
  const rows = randomBytes((side + 1) * side);
  for (let row = 0; row < side; row++) rows[row * (side + 1)] = 0;
  return pngOf(side, side, deflateSync(rows, { level: 0 }), GREY);
}

/** Gives a picture as the proof of an order's delivery. */
export async function givePicture(driver, order, bytes = noisePicture()) {
  const reply = await driver.prove(order, 'delivery', { kind: 'picture', file: new Blob([bytes]) });
  if (reply.status !== 200) throw new Error(JSON.stringify(reply.body));
  return { bytes, path: `/api/v2/orders/${order.id}/proofs/${reply.body.id}/file` };
}

export async function download(url, token, path) {
  const response = await fetch(url + path, { headers: { authorization: `Bearer ${token}` } });
  return response.ok ? Buffer.from(await response.arrayBuffer()) : (await response.json()).code;
}

/** Every file under a folder, at any depth. */
export const filesUnder = (folder) =>
  existsSync(folder)
    ? readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => join(parentPath, name))
    : [];

export const filesWith = (folder, bytes) =>
  filesUnder(folder).filter((file) => readFileSync(file).includes(bytes));
