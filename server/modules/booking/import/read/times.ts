// A row's days and times.
import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import type { Instant } from '../../../../../domain/time/instants.ts';
import { wallClock } from '../../../../../domain/time/localTime.ts';
import type { Window } from './dates.ts';
import type { Fields, Row } from './Row.ts';
import type { Conventions } from './sheet.ts';

/** Says which hours were taken, where the words allowed others. */
function weighed(
  row: Row,
  field: ImportField,
  text: string,
  found: Window | undefined,
  zone: string,
): Window {
  const { certainty, ...window } = found ?? {};
  if (!certainty) return window;
  const ends = new Set(
    [window.window_start_at, window.window_end_at].flatMap((at) => (at ? wallClock(at, zone).slice(11) : [])),
  );
  (certainty === 'doubt' ? row.doubts : row.guesses)[field] = [
    'hours_taken',
    { text, hours: [...ends].join('–') },
  ];
  return window;
}

/** A window that stands in one cell, or in two. The two count first. */
export function windowOf(
  row: Row,
  { dates, time_zone }: Conventions,
  day?: string,
  prefix: '' | 'pickup_' = '',
): Window {
  const [whole, from, until] = [
    `${prefix}window`,
    `${prefix}window_start_at`,
    `${prefix}window_end_at`,
  ] as const;
  const slot = row.read(whole, (text) => weighed(row, whole, text, dates.slot(text, day), time_zone));
  const [start, time] = [from, until].map((field) => row.read(field, (text) => dates.check(text)));
  const lastDay = prefix ? undefined : row.read('end_day', (text) => dates.day(text).day);
  const end = lastDay && !dates.dayIn(time) ? `${lastDay} ${time ?? ''}`.trim() : time;
  if (!start && !end) return slot ?? {};
  const [field, words] = [start ? from : until, [start, time].filter(Boolean).join(' – ')];
  const ends = row.read(
    field,
    () => weighed(row, field, words, dates.window({ start, end }, day), time_zone),
    words || end,
  );
  return {
    window_start_at: ends?.window_start_at ?? slot?.window_start_at,
    window_end_at: ends?.window_end_at ?? slot?.window_end_at,
  };
}

export function instantOf(
  row: Row,
  field: ImportField,
  edge: 'start' | 'end',
  { dates, time_zone }: Conventions,
  day?: string,
): Instant | undefined {
  return row.read(
    field,
    (text) => weighed(row, field, text, dates.window({ [edge]: text }, day), time_zone)[`window_${edge}_at`],
  );
}

/** A cell that is meant to hold a day. */
export function dayOf(
  row: Row,
  field: ImportField,
  { dates }: Conventions,
): { day: string; time?: string } | undefined {
  return row.read(field, (text) => {
    const found = dates.day(text);
    if (found.isGuess) row.guesses[field] = ['day_taken', { text, day: found.day }];
    return found;
  });
}

export interface Times {
  fields: Fields;
  pickup: Window | undefined;
}

export function timesOf(row: Row, conventions: Conventions): Times {
  const { dates, time_zone } = conventions;
  const dayIn = (field: ImportField): string | undefined => row.read(field, (text) => dates.dayIn(text));
  const named = dayOf(row, 'day', conventions);
  const day =
    dayIn('window_start_at') ?? named?.day ?? dayIn('window_end_at') ?? dayIn('window') ?? dayIn('job_at');
  const given = windowOf(row, conventions, day);
  const job_at = instantOf(row, 'job_at', 'start', conventions, day);
  const deadline_at = instantOf(row, 'deadline_at', 'end', conventions, day);
  const ofDay =
    named && !job_at && !given.window_start_at
      ? row.read('day', (text) =>
          weighed(row, 'day', text, dates.slot(named.time ?? named.day, named.day), time_zone),
        )
      : undefined;
  const pickup = windowOf(row, conventions, dayIn('pickup_window_start_at') ?? day, 'pickup_');
  const fields = {
    window_start_at: given.window_start_at ?? ofDay?.window_start_at,
    window_end_at: given.window_end_at ?? ofDay?.window_end_at,
    job_at,
    deadline_at,
    ready_at: instantOf(row, 'ready_at', 'start', conventions, day),
  };
  return {
    fields,
    pickup: pickup.window_start_at || pickup.window_end_at ? pickup : undefined,
  };
}
