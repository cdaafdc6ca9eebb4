import * as z from 'zod';
import { InvalidProblem, PLAN_LIMITS, refuseOverLimit } from '../../../../planning/routes/validateProblem.ts';

const whole = z.int().min(0);
const seconds = whole.max(2 ** 40);
const window = z.tuple([seconds, seconds]).refine(([start, end]) => start <= end, 'ends before it starts');
const windows = z.array(window).min(1).max(PLAN_LIMITS.windows).optional();
const amount = z
  .array(whole.max(2 ** 36))
  .max(PLAN_LIMITS.dimensions)
  .optional();
const location = z.tuple([z.number().min(-180).max(180), z.number().min(-90).max(90)]).optional();
const description = z.string().optional();

/** For a key that changes nothing while it is 0, as programs that write every key leave it. */
const unsupported = z.literal(0, 'is not supported').optional();

const stop = z.strictObject({
  id: whole,
  description,
  location,
  location_index: whole.optional(),
  service: seconds.optional(),
  setup: seconds.optional(),
  time_windows: windows,
});
const needs = { skills: z.array(whole).max(1000).optional(), priority: whole.max(100).optional() };

const vehicle = z.strictObject({
  id: whole,
  description,
  type: description,
  profile: z.string().default('car'),
  start: location,
  start_index: whole.optional(),
  end: location,
  end_index: whole.optional(),
  capacity: amount,
  skills: needs.skills,
  time_window: window.optional(),
  breaks: z
    .array(z.strictObject({ id: whole, description, time_windows: windows, service: seconds.optional() }))
    .max(PLAN_LIMITS.breaks)
    .optional(),
  max_reloads: whole.optional(),
  max_tasks: whole.optional(),
  max_travel_time: whole.optional(),
  max_distance: whole.optional(),
  speed_factor: z.number().min(0.01).max(5).optional(),
  costs: z
    .strictObject({
      fixed: whole.max(2 ** 32).optional(),
      per_hour: whole.max(2 ** 32).optional(),
      per_km: whole.max(2 ** 32).optional(),
      per_task_hour: unsupported,
    })
    .optional(),
});

/** Its cells are checked as they are copied, which is many times faster. */
const matrix = z.array(z.custom<unknown[]>(Array.isArray, 'must be a list of numbers'));

const job = stop.extend({
  ...needs,
  delivery: amount,
  pickup: amount,
  amount,
  available_at: seconds.optional(),
});

const input = z.strictObject({
  description,
  jobs: z.array(job).default([]),
  shipments: z.array(z.strictObject({ ...needs, pickup: stop, delivery: stop, amount })).default([]),
  vehicles: z.array(vehicle).min(1),
  matrices: z
    .record(
      z.string(),
      z.strictObject({ durations: matrix, distances: matrix.optional(), costs: matrix.optional() }),
    )
    .optional(),
  matrix: matrix.optional(),
  /** VROOM's flags, as its web server takes them. Those for its own effort and threads change nothing here. */
  options: z
    .strictObject({
      g: z.boolean().optional(),
      c: z.literal(false, 'is not supported').optional(),
      t: z.number().optional(),
      x: z.number().optional(),
      l: z.number().optional(),
    })
    .optional(),
});

export type VroomInput = Omit<z.output<typeof input>, 'matrix' | 'options'>;
export type VroomStop = z.output<typeof stop>;
export type VroomVehicle = z.output<typeof vehicle>;

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code !== 'unrecognized_keys')
    return `${z.core.toDotPath(issue.path) || 'The problem'}: ${issue.message}`;
  const names = issue.keys.slice(0, 5).map((key) => z.core.toDotPath([...issue.path, key]));
  return `${names.join(', ')}: is not supported`;
}

function parseJson(text: string): Record<string, unknown> | null {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InvalidProblem(`The problem is not JSON: ${(error as Error).message.replace(/\s+/g, ' ')}`);
  }
}

/** Puts VROOM's older keys, a job's `amount` and a lone `matrix`, as it now has them. */
function modernise({ matrix: durations, options: _, ...given }: z.output<typeof input>): VroomInput {
  if (durations && given.matrices) throw new InvalidProblem('matrix: cannot be used with matrices');
  const jobs = given.jobs.map(({ amount: older, ...job }, index) => {
    if (older && (job.delivery || job.pickup))
      throw new InvalidProblem(`jobs[${index}].amount: cannot be used with delivery or pickup`);
    return { ...job, delivery: job.delivery ?? older };
  });
  return { ...given, jobs, ...(durations && { matrices: { car: { durations } } }) };
}

export function parseVroom(text: string): VroomInput {
  const given = parseJson(text);
  const count = (name: string): number => (Array.isArray(given?.[name]) ? given[name].length : 0);
  refuseOverLimit('stops', count('jobs') + 2 * count('shipments'));
  refuseOverLimit('vehicles', count('vehicles'));
  const { data, error } = input.safeParse(given);
  if (data) return modernise(data);
  throw new InvalidProblem(error.issues.slice(0, 3).map(describe).join('; '));
}
