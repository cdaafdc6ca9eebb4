import { setTimeout as sleep } from 'node:timers/promises';

export const setForFirm = (admin, object_settings) =>
  admin.put('/object_settings?level=global&owner_id=0', { object_settings });

/** Waits for the server's duties, some of which come round once a minute. */
export async function until(what, isSo) {
  for (let tries = 0; tries < 600; tries++) {
    if (await isSo()) return;
    await sleep(250);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export async function prove(driver, order, fields) {
  const { status, body } = await driver.prove(order, 'delivery', fields);
  if (status !== 200) throw new Error(`A proof was refused: ${JSON.stringify(body)}`);
  return body;
}
