import * as z from 'zod';
import { named } from '../api/shapes.ts';
import type { Point } from '../geo/points.ts';

export type FieldKind =
  | 'line'
  | 'note'
  | 'email'
  | 'phone'
  | 'secret'
  | 'integer'
  | 'money'
  | 'metres'
  | 'weight'
  | 'volume'
  | 'per_km'
  | 'percent'
  | 'flag'
  | 'choice'
  | 'choices'
  | 'instant'
  | 'point'
  | 'outline'
  | 'ref'
  | 'refs'
  | 'rows'
  | 'json';

/** What the form, the list, the filters and the store need to know of a field beyond its zod shape. */
export interface FieldInfo {
  kind: FieldKind;
  required: boolean;
  /** The value of a new record that leaves the field out. */
  preset?: unknown;
  /** The entity that a `ref` or `refs` points at. */
  target?: string;
  choices?: readonly string[];
  /** The standard list that a `line` is a code from. */
  codes?: 'country' | 'currency' | 'time_zone';
  /** How a `line`, `metres` or `integer` is typed, where a plain box would not do. */
  entry?: 'time' | 'date' | 'journey' | 'minutes' | 'color';
  /** The fields of each of its `rows`. */
  columns?: Record<string, z.ZodType>;
  min?: number;
  max?: number;
}

const infos = new WeakMap<z.core.$ZodType, FieldInfo>();

export const fieldInfo = (shape: z.core.$ZodType): FieldInfo =>
  infos.get(shape) ?? { kind: 'json', required: true };

function described<S extends z.ZodType>(shape: S, info: Omit<FieldInfo, 'required'> & Partial<FieldInfo>): S {
  infos.set(shape, { required: true, ...info });
  return shape;
}

const blankAsNull = (value: unknown): unknown => (typeof value === 'string' && !value.trim() ? null : value);

/** May be left out, or emptied with null or a blank. */
export function optional<T>(shape: z.ZodType<T>): z.ZodOptional<z.ZodType<T | null>> {
  return described(z.preprocess(blankAsNull, shape.nullable()).optional(), {
    ...fieldInfo(shape),
    required: false,
  });
}

/** Not zod's `default`, which would also fill the field in a partial update and so reset it. */
export function preset<T>(shape: z.ZodType<T>, value: NoInfer<T> | undefined): z.ZodOptional<z.ZodType<T>> {
  return described(shape.optional(), { ...fieldInfo(shape), required: false, preset: value });
}

const text = (longest: number): z.ZodString => z.string().trim().min(1).max(longest);

// A zod error message that is one word names a text under `errors.field`.
export const line = (): z.ZodString => described(text(255), { kind: 'line' });
export const note = (longest = 10_000): z.ZodString => described(text(longest), { kind: 'note' });
export const phone = (): z.ZodString => described(text(64), { kind: 'phone' });
export const secret = (): z.ZodString => described(text(4096), { kind: 'secret' });
export const password = (): z.ZodString => described(z.string().min(8).max(1024), { kind: 'secret' });
export const flag = (): z.ZodBoolean => described(z.boolean(), { kind: 'flag' });

export const email = (): z.ZodString =>
  described(
    text(255)
      .toLowerCase()
      .regex(/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/, 'email'),
    { kind: 'email' },
  );

export const url = (): z.ZodString =>
  described(
    text(2000).refine((value) => /^https?:\/\//i.test(value) && URL.canParse(value), 'url'),
    { kind: 'line' },
  );

export const colour = (): z.ZodString =>
  described(
    z
      .string()
      .trim()
      .toLowerCase()
      .max(7, 'colour')
      .regex(/^#[0-9a-f]{6}$/, 'colour'),
    { kind: 'line', entry: 'color' },
  );

/** Lines of text that must pass `isReadable`. `fault` names the text that says how to write them. */
export const lines = (isReadable: (text: string) => unknown, fault: string): z.ZodString =>
  described(text(2000).refine(isReadable, fault), { kind: 'note' });

/** Text that other systems often send as a number: an order id, a postcode, a barcode. */
export const code = (): z.ZodType<string> =>
  described(
    z.preprocess((value) => (Number.isSafeInteger(value) ? String(value) : value), text(255)),
    { kind: 'line' },
  );

const bounded = (kind: FieldKind, min: number, max: number, whole = z.int()): z.ZodInt =>
  described(whole.min(min).max(max), { kind, min, max });

const hasFraction = (value: unknown): boolean =>
  (typeof value === 'number' || typeof value === 'string') && Number(value) % 1 > 0;

const minorUnits = z.int({ error: ({ input }) => (hasFraction(input) ? 'minor_units' : undefined) });

export const integer = (min: number, max: number): z.ZodInt => bounded('integer', min, max);
/** How long a visit takes. Stored in seconds, and typed in minutes. */
export const visitSeconds = (): z.ZodInt =>
  described(z.int().min(0).max(86_400), { kind: 'integer', entry: 'minutes', min: 0, max: 86_400 });
export const metres = (min: number, max: number): z.ZodInt => bounded('metres', min, max);
/** Stored in metres, and typed in miles or kilometres. */
export const journey = (): z.ZodInt =>
  described(z.int().min(1).max(50_000_000), { kind: 'metres', entry: 'journey' });
export const odometer = (): z.ZodInt => metres(0, 20_000_000_000);
/** In minor units. */
export const money = (): z.ZodInt => bounded('money', 0, 1_000_000_000, minorUnits);
/** The same for a payment or a limit, which may be the sum of a year's prices. */
export const largeMoney = (least = 0): z.ZodInt => bounded('money', least, 10_000_000_000_000, minorUnits);
export const percent = (): z.ZodNumber =>
  described(z.number().min(0).max(100), { kind: 'percent', min: 0, max: 100 });
/** In grams. */
export const weight = (): z.ZodInt => bounded('weight', 0, 100_000_000);
/** In cubic centimetres, and typed in litres. */
export const volume = (): z.ZodInt => bounded('volume', 0, 1_000_000_000);
/** Minor units for each kilometre. It may have a fraction, or a cost typed by the mile would not read back. */
export const perKilometre = (): z.ZodNumber =>
  described(z.number().min(0).max(1_000_000_000), { kind: 'per_km' });

/** In any letter case. `aliases` are other words for a choice, in lower case. */
export function choice<const T extends string>(
  choices: readonly T[],
  aliases: Record<string, NoInfer<T>> = {},
): z.ZodType<T> {
  const spellings = new Map([
    ...choices.map((each) => [each.toLowerCase(), each] as const),
    ...Object.entries(aliases),
  ]);
  const inOurCase = (value: unknown): unknown =>
    (typeof value === 'string' && spellings.get(value.toLowerCase())) || value;
  return described(z.preprocess(inOurCase, z.enum(choices)), { kind: 'choice', choices });
}

export const choices = <const T extends string>(values: readonly T[]): z.ZodType<T[]> =>
  described(z.array(choice(values)).max(values.length), { kind: 'choices', choices: values });

const DATE_AND_TIME = /^(19|2\d)\d\d-\d\d-\d\d([T ]\d\d:\d\d(:\d\d([.,]\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?$/;

/** Without an offset it is local to the record's city, which only the server can look up. */
export const instant = (): z.ZodString =>
  described(
    z
      .string({ error: ({ input }) => (typeof input === 'number' ? 'instant' : undefined) })
      .trim()
      .max(64, 'instant')
      .regex(DATE_AND_TIME, 'instant'),
    { kind: 'instant' },
  );

/** A local day, such as `2027-03-28`. */
export const day = (): z.ZodType<string> =>
  described(z.iso.date('day').regex(/^[12]/, 'day'), { kind: 'line', entry: 'date' });

export const days = (): z.ZodType<string[]> => described(z.array(day()).max(1000), { kind: 'choices' });

/** A small table inside a record. */
export const rows = <S extends Record<string, z.ZodType>>(columns: S): z.ZodArray<z.ZodObject<S>> =>
  described(z.array(z.object(columns)).max(200), { kind: 'rows', columns });

/** Bounds a value of any form by its size as JSON. */
export const atMostKilobytes = <S extends z.ZodType>(limit: number, shape: S): S =>
  shape.refine((value) => new TextEncoder().encode(JSON.stringify(value)).length <= limit * 1024, {
    message: 'max_size',
    params: { limit },
  });

/** An object whose sender decides what it holds. */
export const freeObject = (kilobytes: number): z.ZodType<Record<string, unknown>> =>
  atMostKilobytes(kilobytes, z.record(z.string(), z.unknown()));

const POINT = named(
  'Point',
  z.object({ lat: z.number().min(-90).max(90), lng: z.number().min(-180).max(180) }),
);

export const point = (): z.ZodType<Point> => described(POINT, { kind: 'point' });

export const outline = (): z.ZodType<Point[]> =>
  described(z.array(point()).min(3).max(10_000), { kind: 'outline' });

export const LARGEST_ID = 2_147_483_647;

const digitsAsNumber = (value: unknown): unknown =>
  typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;

export const id = (): z.ZodType<number> =>
  described(z.preprocess(digitsAsNumber, z.int().min(1).max(LARGEST_ID)), { kind: 'integer' });

export const ref = (target: string): z.ZodType<number> => described(id(), { kind: 'ref', target });

export const refs = (target: string): z.ZodType<number[]> =>
  described(z.array(id()).max(1000), { kind: 'refs', target });

function isTimeZone(name: string): boolean {
  try {
    return /^[a-z]/i.test(new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}

/** Only the letter case is put right: `Intl` would also turn a zone's present name into an older one. */
const inUsualCase = (name: string): string =>
  ['UTC', ...Intl.supportedValuesOf('timeZone')].find((zone) => zone.toLowerCase() === name.toLowerCase()) ??
  name;

export const timeZone = (): z.ZodString =>
  described(text(64).overwrite(inUsualCase).refine(isTimeZone, 'time_zone'), {
    kind: 'line',
    codes: 'time_zone',
  });

export const countryCode = (): z.ZodString =>
  described(
    z
      .string()
      .trim()
      .toUpperCase()
      .max(2, 'country')
      .regex(/^[A-Z]{2}$/, 'country'),
    { kind: 'line', codes: 'country' },
  );

const isCurrency = (value: string): boolean => Intl.supportedValuesOf('currency').includes(value);

export const currency = (): z.ZodString =>
  described(z.string().trim().toUpperCase().max(3, 'currency').refine(isCurrency, 'currency'), {
    kind: 'line',
    codes: 'currency',
  });

/** On a 24-hour clock, such as `17:00`. */
export const timeOfDay = (): z.ZodString =>
  described(text(5).regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'time_of_day'), { kind: 'line', entry: 'time' });
