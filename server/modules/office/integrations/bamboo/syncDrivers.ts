import { isDeepStrictEqual } from 'node:util';
import {
  type ImportConflict,
  STAFF_FIELDS,
  type StaffDetails,
  type SyncReport,
} from '../../../../../domain/platform/integrations.ts';
import type { Settings } from '../../../../../domain/settings/index.ts';
import { readPhone } from '../../../../../domain/text/phones.ts';
import { isAnyOf } from '../../../../db/expressions.ts';
import { users } from '../../../firm/users/rules.ts';
import { ServiceFailure } from '../../../platform/outside/callService.ts';
import { firmRegion } from '../../../platform/records/region.ts';
import { createRecord, updateRecord } from '../../../platform/records/saveRecord.ts';
import { hashToken, newToken } from '../../../platform/secrets/tokens.ts';
import type { App } from '../../../platform/work/app.ts';
import { reading, transact, type Work } from '../../../platform/work/work.ts';
import { contactsOf, type Employee, listEmployees } from './bambooApi.ts';
import { detailsOf, differences, link, readEmail, valuesOf } from './drivers.ts';

type Conflict = Omit<ImportConflict, 'id' | 'state'>;
type Outcome = 'created' | 'updated' | 'unchanged' | Conflict;
type Account = StaffDetails & { id: number; user_type: string; status: string };

interface Hired {
  employee_id: string;
  theirs: StaffDetails;
  city_id: number | null;
}

function accounts(
  { db }: Work,
  condition: Partial<Pick<Account, 'id' | 'email' | 'mobile'>>,
): Promise<Account[]> {
  return db
    .selectFrom('users')
    .select(['id', 'user_type', 'status', ...STAFF_FIELDS])
    .where((row) => row.and(condition as { id: number }))
    .where('archived_at', 'is', null)
    .orderBy('id')
    .execute();
}

const conflictOf = (
  kind: Conflict['kind'],
  employee_id: string,
  theirs: StaffDetails | null,
  ours?: Account,
): Conflict => ({
  kind,
  employee_id,
  theirs,
  user_id: ours?.id ?? null,
  ours: ours ? detailsOf(ours) : null,
});

async function importDriver(work: Work, { employee_id, theirs, city_id }: Hired): Promise<Outcome> {
  const [sameEmail] = theirs.email ? await accounts(work, { email: theirs.email }) : [];
  if (sameEmail && sameEmail.user_type !== 'driver')
    return conflictOf('email_taken', employee_id, theirs, sameEmail);
  const sameMobile = theirs.mobile ? await accounts(work, { mobile: theirs.mobile }) : [];
  const match = sameEmail ?? sameMobile.find(({ user_type }) => user_type === 'driver');
  if (match) {
    const isLinked = await work.db
      .selectFrom('bamboo_employees')
      .select('user_id')
      .where('user_id', '=', match.id)
      .executeTakeFirst();
    if (sameEmail && !isLinked && differences(theirs, match).length === 0) {
      await link(work, employee_id, match.id, theirs);
      return 'unchanged';
    }
    const conflict = conflictOf('same_person', employee_id, theirs, match);
    // Two people may share a phone, but not an account's email.
    if (sameEmail || !(await wasRejected(work, conflict))) return conflict;
  }
  if (STAFF_FIELDS.some((field) => !theirs[field])) return conflictOf('incomplete', employee_id, theirs);
  // Nobody knows it: the driver signs in with a code, or is given a password.
  const password = newToken(32);
  const driver = await createRecord(work, users, {
    ...theirs,
    city_id,
    user_type: 'driver',
    password,
    password_confirmation: password,
  });
  await link(work, employee_id, driver.id, theirs);
  return 'created';
}

/** BambooHR's change is taken where ours still has what BambooHR said before. Any other difference is a conflict. */
async function updateDriver(
  work: Work,
  { employee_id, theirs }: Hired,
  ours: Account,
  seen: StaffDetails,
): Promise<Outcome> {
  const changed = differences(theirs, ours);
  if (changed.includes('email') && (await accounts(work, { email: theirs.email })).length > 0)
    return conflictOf('email_taken', employee_id, theirs, ours);
  const plain = changed.filter((field) => ours[field] === seen[field]);
  const saved = plain.length > 0 ? await updateRecord(work, users, ours.id, valuesOf(theirs, plain)) : ours;
  if (!isDeepStrictEqual(seen, theirs)) await link(work, employee_id, ours.id, theirs);
  if (plain.length < changed.length) return conflictOf('differs', employee_id, theirs, saved);
  return plain.length > 0 ? 'updated' : 'unchanged';
}

const fingerprintOf = ({ kind, employee_id, theirs, ours }: Conflict): string =>
  hashToken(JSON.stringify([kind, employee_id, theirs, kind === 'left' ? null : ours]));

async function wasRejected({ db }: Work, conflict: Conflict): Promise<boolean> {
  const decided = db
    .selectFrom('bamboo_conflicts')
    .select('state')
    .where('fingerprint', '=', fingerprintOf(conflict));
  return (await decided.executeTakeFirst())?.state === 'rejected';
}

/** A conflict that has been decided is not raised again while it stays the same. Gives how many are open. */
async function keepConflicts({ db }: Work, conflicts: readonly Conflict[]): Promise<number> {
  const rows = conflicts.map((conflict) => ({ ...conflict, fingerprint: fingerprintOf(conflict) }));
  const stands = isAnyOf(
    'fingerprint',
    rows.map(({ fingerprint }) => fingerprint),
  );
  await db
    .deleteFrom('bamboo_conflicts')
    .where((row) => row.not(stands))
    .execute();
  for (const row of rows)
    await db
      .insertInto('bamboo_conflicts')
      .values(row)
      .onConflict((clash) => clash.doNothing())
      .execute();
  return (await db.selectFrom('bamboo_conflicts').select('id').where('state', '=', 'open').execute()).length;
}

/** The active employees who have a driver's job title or were imported before, in our own terms. */
async function readHired(app: App, settings: Settings, linked: ReadonlySet<string>): Promise<Hired[]> {
  const titles = settings.bamboo_job_titles
    .toLowerCase()
    .split(',')
    .map((title) => title.trim())
    .filter(Boolean);
  const drives = ({ jobTitleName }: Employee): boolean =>
    titles.some((title) => title === '*' || jobTitleName?.toLowerCase().includes(title));
  const employees = (await listEmployees(settings)).filter(
    (each) => each.status?.toLowerCase() !== 'inactive' && (linked.has(each.employeeId) || drives(each)),
  );
  // BambooHR blanks what a key may not see, and those who have left would then become drivers.
  if (employees.some(({ status }) => !status))
    throw new ServiceFailure("The API key's owner may not see every driver's status");
  const contacts = await contactsOf(
    settings,
    employees.map(({ employeeId }) => employeeId),
  );
  const cities = await app.db
    .selectFrom('cities')
    .select(['id', 'name', 'country'])
    .where('archived_at', 'is', null)
    .execute();
  const region = await firmRegion(reading(app, null));
  return employees.map(({ employeeId, firstName, lastName }) => {
    const contact = contacts.get(employeeId);
    const city =
      cities.length === 1
        ? cities[0]
        : cities.find(({ name }) => name.toLowerCase() === contact?.location?.toLowerCase());
    const mobile = readPhone(contact?.mobilePhone ?? contact?.workPhone ?? '', (city ?? region).country);
    const email = readEmail(contact?.workEmail) ?? readEmail(contact?.homeEmail);
    return {
      employee_id: employeeId,
      city_id: city?.id ?? null,
      theirs: { first_name: firstName, last_name: lastName, email, mobile },
    };
  });
}

/** Imports new drivers and follows changes to known ones. It never disables anyone: a leaver is a conflict. */
export async function syncDrivers(app: App, settings: Settings): Promise<Omit<SyncReport, 'at'>> {
  const links = new Map(
    (await app.db.selectFrom('bamboo_employees').selectAll().execute()).map((each) => [
      each.employee_id,
      each,
    ]),
  );
  const hired = new Map(
    (await readHired(app, settings, new Set(links.keys()))).map((each) => [each.employee_id, each]),
  );

  async function syncOne(work: Work, employeeId: string): Promise<Outcome | undefined> {
    const [employee, known] = [hired.get(employeeId), links.get(employeeId)];
    if (!known) return employee && importDriver(work, employee);
    const [ours] = await accounts(work, { id: known.user_id ?? 0 });
    // BambooHR must not be able to change the email of someone who has since been given a console role.
    if (ours?.user_type !== 'driver') return undefined;
    if (employee) return updateDriver(work, employee, ours, known.seen);
    return ours.status === 'active' ? conflictOf('left', employeeId, null, ours) : undefined;
  }

  const counts = { created: 0, updated: 0, unchanged: 0 };
  const conflicts: Conflict[] = [];
  for (const employeeId of new Set([...links.keys(), ...hired.keys()])) {
    const outcome = await transact(app, null, (work) => syncOne(work, employeeId));
    if (typeof outcome === 'string') counts[outcome]++;
    else if (outcome) conflicts.push(outcome);
  }
  return {
    counts: { ...counts, conflicts: await transact(app, null, (work) => keepConflicts(work, conflicts)) },
    skipped: [],
  };
}
