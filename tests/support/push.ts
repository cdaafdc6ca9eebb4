import { createDecipheriv, createECDH, hkdfSync, randomBytes, verify } from 'node:crypto';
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

/** By RFC 8292: signed by the key that the phone subscribed with, for this service, and for a day at most. */
function isSigned({ authorization, host }, key) {
  const [, signed, claims, signature, given] =
    /^vapid t=([^.]+\.([^.]+))\.([^,]+), ?k=(.+)$/.exec(authorization) ?? [];
  if (given !== key) return false;
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [1, 33].map((start) => point.subarray(start, start + 32).toString('base64url'));
  const signer = { format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y }, dsaEncoding: 'ieee-p1363' };
  const { aud, sub, exp } = JSON.parse(Buffer.from(claims, 'base64url'));
  const seconds = exp - Date.now() / 1000;
  return (
    verify('sha256', Buffer.from(signed), signer, Buffer.from(signature, 'base64url')) &&
    new URL(aud).host === host &&
    /^(mailto|https):/.test(sub) &&
    seconds > 0 &&
    seconds <= 86_400
  );
}

function refusalOf(headers, bytes, key) {
  const { ttl, topic = '', 'content-encoding': encoding } = headers;
  if (!isSigned(headers, key)) return 403;
  if (!/^\d+$/.test(ttl) || encoding !== 'aes128gcm') return 400;
  if (!/^[\w-]{0,32}$/.test(topic) || topic.length % 4 === 1) return 400;
  if (bytes.length > 4096) return 413;
}

/** Subscribes the driver at a local stand-in for a push service. `read` gives what their phone would be shown. */
export async function subscribePhone(driver, status = 201) {
  const { key } = await driver.get(`${MOBILE}/push_key`);
  const service = await useEndpoint(status, (headers, bytes) => refusalOf(headers, bytes, key));
  const [phone, auth] = [createECDH('prime256v1'), randomBytes(16)];
  const keys = { p256dh: phone.generateKeys('base64url'), auth: auth.toString('base64url') };
  await driver.put(`${MOBILE}/push_subscription`, {
    endpoint: `http://127.0.0.1:${service.port}/push`,
    keys,
  });
  const taken = () => service.heard.filter(({ headers, bytes }) => !refusalOf(headers, bytes, key));
  return Object.assign(service, { read: () => taken().map(({ bytes }) => opened(bytes, phone, auth)) });
}
