import { pino } from 'pino';

/** An error's other fields are left out: the store's hold a query's values, and a client's hold its request. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code } = error as NodeJS.ErrnoException;
  const cause = error instanceof AggregateError ? error.errors[0] : error.cause;
  return {
    type: name,
    message,
    code,
    stack,
    cause: cause && depth < 3 ? describeError(cause, depth + 1) : undefined,
  };
}

/** The forms in which a message, ours or a library's, could quote a secret. Each keeps what stands before it. */
const SECRETS = [
  /(\b(?:key|token|code|id|password|secret)=)[^\s"\\&]+/gi,
  /(\b(?:Bearer|Basic) )[\w+/=.~-]{16,}/g,
  /(:\/\/)[^\s"\\/@]+(?=@)/g,
  /(\/t\/|whsec_)[\w+/=-]+/g,
];

const hideSecrets = (line: string): string =>
  SECRETS.reduce((text, form) => text.replace(form, '$1[hidden]'), line);

/** On stderr, which leaves stdout to a command's results. */
export const log = pino(
  {
    level: process.env.WAYBILL_LOG_LEVEL ?? 'warn',
    serializers: { err: (error) => describeError(error) },
    hooks: { streamWrite: hideSecrets },
  },
  process.stderr,
);
