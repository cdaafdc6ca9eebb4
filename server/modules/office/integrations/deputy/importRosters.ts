import type { Shift } from '../../../../../domain/entities/shift.ts';
import type { SyncReport } from '../../../../../domain/platform/integrations.ts';
import { shifts } from '../../../firm/shifts/rules.ts';
import { removeRecord } from '../../../platform/records/removeRecord.ts';
import { createRecord, updateRecord } from '../../../platform/records/saveRecord.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import type { App } from '../../../platform/work/app.ts';
import { transact, type Work } from '../../../platform/work/work.ts';
import type { Roster, Span } from './deputyApi.ts';

/** By Deputy's id of the employee. */
export type Staff = Map<number, { name: string; driverId: number | undefined }>;

type Fields = Pick<Shift, 'user_id' | 'starts_at' | 'ends_at'> & Partial<Pick<Shift, 'way_point_id'>>;
type Linked = Fields & { id: number; roster_id: number };

interface Wanted {
  roster_id: number;
  name: string;
  fields: Fields;
  shift: Linked | undefined;
}

const isAsWanted = ({ fields, shift }: Wanted): boolean =>
  shift !== undefined &&
  Object.entries(fields).every(([name, value]) => shift[name as keyof Fields] === value);

/** A driver's shift that was typed in here with the same times is taken over, not doubled. */
async function addShift(work: Work, { roster_id, fields }: Wanted): Promise<void> {
  const { user_id, starts_at, ends_at } = fields;
  const typedIn = await work.db
    .selectFrom('shifts')
    .select('id')
    .where((row) => row.and({ user_id: user_id ?? 0, starts_at, ends_at }))
    .where('id', 'not in', work.db.selectFrom('deputy_rosters').select('shift_id'))
    .executeTakeFirst();
  const { id } = await (typedIn
    ? updateRecord(work, shifts, typedIn.id, fields)
    : createRecord(work, shifts, fields));
  await work.db.insertInto('deputy_rosters').values({ roster_id, shift_id: id }).execute();
}

/** Gives the refusal, if the shift breaks a rule. */
function store(app: App, wanted: Wanted): Promise<Refusal | undefined> {
  const { shift, fields } = wanted;
  return transact(
    app,
    null,
    async (work) =>
      void (await (shift ? updateRecord(work, shifts, shift.id, fields) : addShift(work, wanted))),
  ).catch((error: unknown) => (error instanceof Refusal ? error : Promise.reject(error)));
}

/** Makes the shifts that came from Deputy match its rosters. Shifts made here are left alone. */
export async function importRosters(
  app: App,
  rosters: readonly Roster[],
  staff: Staff,
  span: Span,
): Promise<Omit<SyncReport, 'at'>> {
  const linked: Linked[] = await app.db
    .selectFrom('deputy_rosters')
    .innerJoin('shifts', 'shifts.id', 'shift_id')
    .select(['id', 'roster_id', 'user_id', 'starts_at', 'ends_at', 'way_point_id'])
    .execute();
  const shiftOf = new Map(linked.map((shift) => [shift.roster_id, shift]));
  const wayPoints = await app.db
    .selectFrom('way_points')
    .select(['id', 'name'])
    .where('archived_at', 'is', null)
    .execute();

  const strangers = new Set<string>();
  const wanted = rosters.flatMap(
    ({ Id, Employee, Open, StartTime, EndTime, OperationalUnitObject }): Wanted[] => {
      const person =
        Employee && !Open
          ? (staff.get(Employee) ?? { name: `#${Employee}`, driverId: undefined })
          : undefined;
      if (person && !person.driverId) {
        strangers.add(person.name);
        return [];
      }
      const area = OperationalUnitObject?.OperationalUnitName?.trim();
      const wayPoint = wayPoints.find(({ name }) => name.toLowerCase() === area?.toLowerCase());
      const fields = {
        user_id: person?.driverId ?? null,
        starts_at: StartTime,
        ends_at: EndTime,
        ...(wayPoint && { way_point_id: wayPoint.id }),
      };
      return [{ roster_id: Id, name: person?.name ?? area ?? `#${Id}`, fields, shift: shiftOf.get(Id) }];
    },
  );

  const kept = new Set(wanted.map(({ roster_id }) => roster_id));
  const gone = linked.filter(
    ({ roster_id, starts_at }) => !kept.has(roster_id) && starts_at >= span.from && starts_at < span.to,
  );
  for (const { id } of gone) await transact(app, null, (work) => removeRecord(work, shifts, id));

  const changed = wanted.filter((each) => !isAsWanted(each));
  const refused: Wanted[] = [];
  for (const each of changed) if (await store(app, each)) refused.push(each);
  // Shifts that were swapped stand in each other's way until their drivers are taken off them.
  for (const { shift } of refused) {
    if (shift?.user_id)
      await transact(app, null, (work) => updateRecord(work, shifts, shift.id, { user_id: null }));
  }
  const skipped: SyncReport['skipped'] = [...strangers].map((name) => ({ reason: 'no_driver', name }));
  const failed = new Set<Wanted>();
  for (const each of refused) {
    const problem = await store(app, each);
    if (!problem) continue;
    failed.add(each);
    skipped.push({
      reason: problem.code === 'shift_overlap' ? 'overlap' : 'bad_times',
      name: each.name,
      at: each.fields.starts_at,
    });
  }

  const stored = changed.filter((each) => !failed.has(each));
  const created = stored.filter(({ shift }) => !shift).length;
  return {
    counts: {
      created,
      updated: stored.length - created,
      removed: gone.length,
      unchanged: wanted.length - changed.length,
    },
    skipped,
  };
}
