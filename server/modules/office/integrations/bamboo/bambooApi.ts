import * as z from 'zod';
import type { Settings } from '../../../../../domain/settings/index.ts';
import { under } from '../../../geo/travel/router.ts';
import { callService, ServiceFailure } from '../../../platform/outside/callService.ts';

const PAGE = 100;
const MOST_PAGES = 500;

const id = z.union([z.string(), z.number()]).transform(String);
/** A company's fields may hold anything. */
const text = z
  .unknown()
  .optional()
  .transform(
    (value) => (['string', 'number'].includes(typeof value) && `${value}`.trim().slice(0, 255)) || null,
  );

const employee = z.object({
  employeeId: id,
  firstName: text,
  lastName: text,
  jobTitleName: text,
  status: text,
});
const page = z.object({
  data: z.array(employee),
  meta: z.object({ page: z.object({ nextCursor: z.string().nullish() }).optional() }).optional(),
});
const contact = z.object({
  workEmail: text,
  homeEmail: text,
  mobilePhone: text,
  workPhone: text,
  location: text,
});

export type Employee = z.output<typeof employee>;
export type Contact = z.output<typeof contact>;

function get<T>(
  { bamboo_url, bamboo_api_key }: Settings,
  path: string,
  query: Record<string, string>,
  answer: z.ZodType<T>,
): Promise<T> {
  const root = bamboo_url ?? '';
  const prefix = /\/v1\/*$/.test(new URL(root).pathname) ? '' : '/api/v1';
  return callService({
    url: under(root, prefix + path, new URLSearchParams(query).toString()),
    headers: { authorization: `Basic ${Buffer.from(`${bamboo_api_key}:x`).toString('base64')}` },
    secret: bamboo_api_key ?? undefined,
    retries: 3,
    answer,
  });
}

export const tryBamboo = (settings: Settings): Promise<unknown> =>
  get(settings, '/employees', { 'page[limit]': '1' }, page);

export async function listEmployees(settings: Settings): Promise<Employee[]> {
  const employees = new Map<string, Employee>();
  let after: string | null | undefined;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const { data, meta } = await get(
      settings,
      '/employees',
      { 'page[limit]': `${PAGE}`, ...(after && { 'page[after]': after }) },
      page,
    );
    for (const each of data) employees.set(each.employeeId, each);
    after = meta?.page?.nextCursor;
    if (!after) return [...employees.values()];
  }
  throw new ServiceFailure(`More than ${MOST_PAGES} pages of employees`);
}

/** From the directory, in one call. A company may switch that off or hide fields, and then each employee is asked for. */
export async function contactsOf(settings: Settings, ids: readonly string[]): Promise<Map<string, Contact>> {
  const directory = z.object({
    fields: z.array(z.object({ id })).catch([]),
    employees: z.array(contact.extend({ id })),
  });
  const { fields, employees } = await get(settings, '/employees/directory', {}, directory).catch(
    (error: unknown) => {
      if (error instanceof ServiceFailure && [403, 404].includes(error.httpStatus))
        return { fields: [], employees: [] };
      throw error;
    },
  );
  const contacts = new Map<string, Contact>(employees.map((each) => [each.id, each]));
  const showsLocation = fields.some((field) => field.id === 'location');
  for (const each of ids) {
    const listed = contacts.get(each);
    if (listed?.workEmail && listed.mobilePhone && showsLocation) continue;
    contacts.set(
      each,
      await get(
        settings,
        `/employees/${encodeURIComponent(each)}`,
        { fields: Object.keys(contact.shape).join() },
        contact,
      ),
    );
  }
  return contacts;
}
