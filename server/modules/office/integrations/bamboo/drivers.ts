import { email } from '../../../../../domain/entities/fields.ts';
import { STAFF_FIELDS, type StaffDetails } from '../../../../../domain/platform/integrations.ts';
import type { Work } from '../../../platform/work/work.ts';

export const detailsOf = ({ first_name, last_name, email, mobile }: StaffDetails): StaffDetails => ({
  first_name,
  last_name,
  email,
  mobile,
});

export const readEmail = (text: string | null | undefined): string | null =>
  email().safeParse(text).data ?? null;

/** The fields in which BambooHR has another value. One that it lacks is no difference. */
export const differences = (theirs: StaffDetails, ours: StaffDetails): (keyof StaffDetails)[] =>
  STAFF_FIELDS.filter((field) => theirs[field] !== null && theirs[field] !== ours[field]);

export const valuesOf = (
  details: StaffDetails,
  fields: readonly (keyof StaffDetails)[],
): Partial<StaffDetails> => Object.fromEntries(fields.map((field) => [field, details[field]]));

export async function link(
  { db }: Pick<Work, 'db'>,
  employee_id: string,
  user_id: number,
  seen: StaffDetails,
): Promise<void> {
  // Someone who is hired again gets a new id.
  await db
    .updateTable('bamboo_employees')
    .set({ user_id: null })
    .where('user_id', '=', user_id)
    .where('employee_id', '<>', employee_id)
    .execute();
  await db
    .insertInto('bamboo_employees')
    .values({ employee_id, user_id, seen })
    .onConflict((clash) => clash.column('employee_id').doUpdateSet({ user_id, seen }))
    .execute();
}
