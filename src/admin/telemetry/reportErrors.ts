import { defaultStackParser, exceptionFromError } from '@sentry/browser';
import { call } from '../../../dataProviders/http.ts';

/** Sends each distinct error once, to our own server. That holds the DSN, and takes out what could name a customer. */
export function reportErrors(signal: AbortSignal): void {
  const sent = new Set<string>();
  function report(error: unknown): void {
    if (!(error instanceof Error) || sent.has(`${error.stack}`)) return;
    sent.add(`${error.stack}`);
    const { type = 'Error', value = '', stacktrace } = exceptionFromError(defaultStackParser, error);
    const body = {
      error: { type, value: value.slice(0, 2000), frames: stacktrace?.frames ?? [], path: location.pathname },
    };
    call('POST /telemetry/errors', { body }).catch(console.warn);
  }
  addEventListener('error', (event) => report(event.error), { signal });
  addEventListener('unhandledrejection', (event) => report(event.reason), { signal });
  addEventListener('render-error', (event) => report((event as CustomEvent).detail), { signal });
}
