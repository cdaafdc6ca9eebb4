export type TextParams = Record<string, string | number>;

/** A text under `errors.field`, alone or with its placeholders. */
export type FieldFault = string | [key: string, params: TextParams];

/** A refusal that the caller can act on. `code` names its text under `errors`, in each language. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly params: TextParams = {},
    readonly fields: Record<string, FieldFault> = {},
  ) {
    super(code);
  }
}

export const unauthenticated = (): Refusal => new Refusal(401, 'unauthenticated');

export const forbidden = (code = 'forbidden'): Refusal => new Refusal(403, code);

export const notFound = (code = 'not_found'): Refusal => new Refusal(404, code);

export const conflict = (code: string, params?: TextParams): Refusal => new Refusal(409, code, params);

export const invalid = (fields: Record<string, FieldFault>): Refusal =>
  new Refusal(422, 'invalid', {}, fields);

/** Not a 409, which a driver's phone takes for a final answer. */
export const recordLocked = (): Refusal => new Refusal(503, 'record_locked');
export const tooOften = (seconds: number): Refusal => new Refusal(429, 'too_often', { seconds });

/** Nobody reads this one. It ends the work, and is no fault of ours. */
export const hungUp = (): Refusal => new Refusal(499, 'hung_up');

export function refuseFaults(faults: Record<string, FieldFault>): void {
  if (Object.keys(faults).length > 0) throw invalid(faults);
}
