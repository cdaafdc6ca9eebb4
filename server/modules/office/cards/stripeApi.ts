import type Stripe from 'stripe';
import type { Settings } from '../../../../domain/settings/index.ts';
import { ServiceFailure } from '../../platform/outside/callService.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';

const TIMEOUT_MILLISECONDS = 10_000;

/** The library is large, and most firms never need it. */
const library = async (): Promise<typeof Stripe> => (await import('stripe')).default;

function addressOf(url: string): Pick<Stripe.StripeConfig, 'host' | 'port' | 'protocol'> {
  const { hostname: host, port, protocol } = new URL(url);
  return protocol === 'http:'
    ? { host, port: port || 80, protocol: 'http' }
    : { host, port: port || 443, protocol: 'https' };
}

/** Gives Stripe's error code where that is one of `expected`. Any other error is a `ServiceFailure`. */
export async function callStripe<T, Code extends string = never>(
  { stripe_secret_key, stripe_url }: Settings,
  call: (stripe: Stripe) => Promise<T>,
  expected: readonly Code[] = [],
): Promise<T | NoInfer<Code>> {
  if (!stripe_secret_key) throw new ServiceFailure('Stripe has no secret key');
  const [Client, key] = [await library(), stripe_secret_key];
  const options = { timeout: TIMEOUT_MILLISECONDS, maxNetworkRetries: 1, telemetry: false };
  try {
    return await call(new Client(key, { ...options, ...(stripe_url && addressOf(stripe_url)) }));
  } catch (error) {
    if (!(error instanceof Client.errors.StripeError)) throw error;
    const { code, statusCode, message } = error;
    const known = expected.find((each) => each === code);
    if (known) return known;
    const reason = `${statusCode ? `HTTP ${statusCode} ` : ''}${message.replaceAll(key, '…')}`;
    throw new ServiceFailure(reason.slice(0, 200), statusCode);
  }
}

export const tryStripe = (settings: Settings): Promise<unknown> =>
  callStripe(settings, (stripe) => stripe.checkout.sessions.list({ limit: 1 }));

/** Refuses what was not signed with this secret in the last five minutes. */
export async function signedEvent(body: Buffer, signature: string, secret: string): Promise<unknown> {
  const { webhooks } = await library();
  try {
    return webhooks.constructEvent(body, signature, secret);
  } catch {
    throw new Refusal(400, 'stripe_signature');
  }
}
