import { HttpError } from 'react-admin';

/** After that, the same words are more likely meant a second time than tried again. */
const RETRY_MILLISECONDS = 30 * 60_000;

const underWay = new Map<string, Promise<Response>>();

/** By method and address, the key of a write that may or may not have been stored. */
const unanswered = new Map<string, { key: string; name: string; at: number }>();

export const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** With no answer, or a server's failure, nobody knows whether the write was stored. */
export const isUnanswered = (error: unknown): boolean =>
  error instanceof HttpError && (error.status === 0 || error.status >= 500);

const describe = (part: unknown): unknown =>
  part instanceof File ? [part.name, part.size, part.lastModified] : part;

/**
 * Sends a write under an idempotency key. The same write again while it is under way shares its reply, and a try
 * after a lost reply has the same key, so neither acts twice or is told that there was nothing to do.
 */
export async function writeOnce(
  url: string,
  { method, body }: RequestInit,
  send: (key: string) => Promise<Response>,
): Promise<Response> {
  const target = `${method} ${url}`;
  const name = JSON.stringify([
    target,
    (body instanceof FormData ? [...body.values()] : [body]).map(describe),
  ]);
  if (!underWay.has(name)) {
    const last = unanswered.get(target);
    // A changed edit is a new one. Under the old key, changing it back would be taken for a repeat, and not be stored.
    const isRetry =
      last && Date.now() - last.at < RETRY_MILLISECONDS && (method === 'POST' || last.name === name);
    const key = isRetry ? last.key : newKey();
    unanswered.delete(target);
    const sent = send(key).catch((error: unknown) => {
      if (isUnanswered(error)) unanswered.set(target, { key, name, at: Date.now() });
      throw error;
    });
    underWay.set(
      name,
      sent.finally(() => underWay.delete(name)),
    );
  }
  return ((await underWay.get(name)) as Response).clone();
}
