import * as z from 'zod';
import { instantAt } from '../../../../domain/time/instants.ts';

// What Traccar Client and many vehicle trackers send: flat fields in a query or a form, or else nested JSON.

/** A number below this is in seconds, and any other in milliseconds. */
const FIRST_MILLISECONDS = 2_147_483_647;

const decimal = z.union([z.number(), z.string().trim().min(1).transform(Number)]).pipe(z.number());
const yes = z.unknown().transform((value) => value === true || value === 'true' || value === '1');
const time = z.union([
  decimal
    .pipe(z.number().min(0).max(8e15))
    .transform((count) => instantAt(count < FIRST_MILLISECONDS ? count * 1000 : count)),
  z.string(),
]);

const flat = z.object({
  lat: decimal,
  lon: decimal,
  timestamp: time.optional(),
  accuracy: decimal.optional().catch(undefined),
  mock: yes.optional(),
});

const nested = z
  .object({
    location: z.object({
      timestamp: z.unknown().optional(),
      mock: z.unknown().optional(),
      coords: z.object({ latitude: z.unknown(), longitude: z.unknown(), accuracy: z.unknown().optional() }),
    }),
  })
  .transform(({ location: { coords, ...rest } }) => ({
    ...rest,
    lat: coords.latitude,
    lon: coords.longitude,
    accuracy: coords.accuracy,
  }));

function flatten(fields: Record<string, unknown>): unknown {
  if (typeof fields.location !== 'string') return nested.safeParse(fields).data ?? fields;
  const [lat, lon] = fields.location.split(',');
  return { ...fields, lat, lon };
}

/** The position in a report, in the driver API's own terms. A heartbeat has none. */
export function readOsmAnd(fields: Record<string, unknown>): { secret: string; positions: unknown[] } {
  const secret = String(fields.id ?? fields.deviceid ?? fields.device_id ?? '');
  const report = flat.safeParse(flatten(fields)).data;
  if (!report) return { secret, positions: [] };
  const { lat, lon: lng, timestamp: recorded_at, accuracy = -1, mock: mocked } = report;
  return { secret, positions: [{ lat, lng, recorded_at, mocked, accuracy: accuracy < 0 ? null : accuracy }] };
}
