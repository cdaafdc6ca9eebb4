import { createDecipheriv, createECDH, hkdfSync, randomBytes } from 'node:crypto';
import { useEndpoint } from './endpoint.ts';
import { MOBILE } from './firm.ts';

/** Decrypts a message as the phone would, by RFC 8291. */
function opened(bytes, phone, auth) {
  const [salt, sender, sealed] = [bytes.subarray(0, 16), bytes.subarray(21, 86), bytes.subarray(86)];
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), phone.getPublicKey(), sender]);
  const secret = hkdfSync('sha256', phone.computeSecret(sender), auth, info, 32);
  const derived = (name, length) => hkdfSync('sha256', secret, salt, `Content-Encoding: ${name}\0`, length);
  const cipher = createDecipheriv('aes-128-gcm', derived('aes128gcm', 16), derived('nonce', 12));
  return JSON.parse(cipher.update(sealed.subarray(0, -16)).subarray(0, -1));
}

/** Subscribes the driver at a local stand-in for a push service. `read` gives what their phone would be shown. */
export async function subscribePhone(driver, status = 201) {
  const service = await useEndpoint(status);
  const [phone, auth] = [createECDH('prime256v1'), randomBytes(16)];
  const keys = { p256dh: phone.generateKeys('base64url'), auth: auth.toString('base64url') };
  await driver.put(`${MOBILE}/push_subscription`, {
    endpoint: `http://127.0.0.1:${service.port}/push`,
    keys,
  });
  return Object.assign(service, { read: () => service.heard.map(({ bytes }) => opened(bytes, phone, auth)) });
}
