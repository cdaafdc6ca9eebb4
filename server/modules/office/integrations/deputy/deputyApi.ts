import * as z from 'zod';
import type { Settings } from '../../../../../domain/settings/index.ts';
import { type Instant, instantAt } from '../../../../../domain/time/instants.ts';
import { under } from '../../../geo/travel/router.ts';
import { callService, ServiceFailure } from '../../../platform/outside/callService.ts';

/** The most that one reply holds. */
const PAGE = 500;

const text = z.string().nullish();
const moment = z
  .number()
  .min(0)
  .max(1e11)
  .transform((seconds) => instantAt(seconds * 1000));
const reference = z
  .int()
  .nullish()
  .transform((id) => id || null);

const employee = z.object({
  Id: z.int(),
  DisplayName: text,
  ContactObject: z
    .object({ Email: text, Email1: text, Email2: text, Phone: text, Phone1: text, Phone2: text })
    .nullish(),
});
const roster = z.object({
  Id: z.int(),
  StartTime: moment,
  EndTime: moment,
  Employee: reference,
  OperationalUnit: reference,
  Published: z.boolean(),
  Open: z.boolean().nullish(),
  OperationalUnitObject: z.object({ OperationalUnitName: text }).nullish(),
});
const timesheet = z.object({
  Id: z.int(),
  Employee: reference,
  StartTime: moment,
  EndTime: moment.nullish(),
  Discarded: z.boolean().nullish(),
});

export type Employee = z.output<typeof employee>;
export type Roster = z.output<typeof roster>;
export type Timesheet = z.output<typeof timesheet>;

export interface Span {
  from: Instant;
  to: Instant;
}

const unix = (instant: Instant): number => Math.floor(Date.parse(instant) / 1000);

function ask<T>(
  { deputy_url, deputy_token }: Settings,
  path: string,
  answer: z.ZodType<T>,
  body?: object,
  retries = 3,
): Promise<T> {
  const root = deputy_url ?? '';
  const url = under(root, (/\/v1\/*$/.test(new URL(root).pathname) ? '' : '/api/v1') + path);
  return callService({
    url,
    headers: { authorization: `Bearer ${deputy_token}` },
    secret: deputy_token ?? undefined,
    answer,
    body,
    retries,
  });
}

/** Pages by id, which holds however the offset is counted and while rows come and go. */
async function queryAll<T extends { Id: number }>(
  settings: Settings,
  object: string,
  row: z.ZodType<T>,
  search: object,
  join: string[] = [],
): Promise<T[]> {
  const rows: T[] = [];
  for (let after = 0; ; ) {
    const body = {
      search: { ...search, after: { field: 'Id', type: 'gt', data: after } },
      sort: { Id: 'asc' },
      join,
      max: PAGE,
    };
    const page = await ask(settings, `/resource/${object}/QUERY`, z.array(row), body);
    if (page.some(({ Id }) => Id <= after)) throw new ServiceFailure(`The same page of ${object} came twice`);
    rows.push(...page);
    if (page.length < PAGE) return rows;
    after = Math.max(...page.map(({ Id }) => Id));
  }
}

const startingIn = ({ from, to }: Span): object => ({
  from: { field: 'StartTime', type: 'ge', data: unix(from) },
  to: { field: 'StartTime', type: 'lt', data: unix(to) },
});

export const tryDeputy = (settings: Settings): Promise<unknown> => ask(settings, '/me', z.object({}));

export const listEmployees = (settings: Settings): Promise<Employee[]> =>
  queryAll(settings, 'Employee', employee, {}, ['ContactObject']);

export const listRosters = (settings: Settings, span: Span): Promise<Roster[]> =>
  queryAll(settings, 'Roster', roster, startingIn(span), ['OperationalUnitObject']);

export const listTimesheets = (settings: Settings, span: Span): Promise<Timesheet[]> =>
  queryAll(settings, 'Timesheet', timesheet, startingIn(span));

/** Never tried again at once: the next sync first sees whether it arrived. */
export function addTimesheet(
  settings: Settings,
  employeeId: number,
  areaId: number,
  { from, to }: Span,
): Promise<unknown> {
  const body = {
    intEmployeeId: employeeId,
    intOpunitId: areaId,
    intStartTimestamp: unix(from),
    intEndTimestamp: unix(to),
    strComment: 'Waybill',
  };
  return ask(settings, '/supervise/timesheet/update', z.object({ Id: z.int() }), body, 0);
}
