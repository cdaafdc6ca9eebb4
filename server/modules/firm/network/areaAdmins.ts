import * as z from 'zod';
import { isAreaRole, ROLES } from '../../../../domain/access/policy.ts';
import { titleOf } from '../../../../domain/entities/entity.ts';
import { refs } from '../../../../domain/entities/fields.ts';
import { serviceArea } from '../../../../domain/entities/serviceArea.ts';
import { type User, user } from '../../../../domain/entities/user.ts';
import type { Member } from '../../../../domain/firm/network.ts';
import { memberReply } from '../../../../domain/firm/network.ts';
import { fullName, overlaps } from '../../../db/expressions.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { users } from '../users/rules.ts';

const adminsInput = z.object({ user_ids: refs('users') });

/** An area's admins are the managers and controllers who were given it. */
export function adminsOf({ db }: Reading, areaId: number): Promise<Member[]> {
  return db
    .selectFrom('users')
    .select(['id', fullName('users').as('name'), 'email', 'user_type'])
    .where(overlaps('service_area_ids', [areaId]))
    .where('user_type', 'in', ROLES.filter(isAreaRole))
    .where('archived_at', 'is', null)
    .orderBy('name')
    .execute();
}

async function setAdmins(work: Work, areaId: number, wanted: number[]): Promise<Member[]> {
  await lockRecord(work, serviceArea, areaId);
  await checkReferences(work, adminsInput.shape, { user_ids: wanted });
  const present = (await adminsOf(work, areaId)).map(({ id }) => id);
  for (const id of new Set([...present, ...wanted])) {
    if (present.includes(id) && wanted.includes(id)) continue;
    const person = await lockRecord<User>(work, user, id);
    if (!isAreaRole(person.user_type)) throw invalid({ user_ids: 'not_an_area_role' });
    const others = person.service_area_ids.filter((each) => each !== areaId);
    // With no area they would see them all, which is not what taking one away means.
    if (!wanted.includes(id) && others.length === 0)
      throw conflict('last_area', { name: titleOf(user, person) });
    await updateRecord(work, users, id, {
      service_area_ids: wanted.includes(id) ? [...others, areaId] : others,
    });
  }
  return adminsOf(work, areaId);
}

export function areaAdminRoutes(api: Api): void {
  const path = '/service_areas/:id/admins';
  api.get(
    path,
    { config: allow('users', 'read'), schema: { params: byId, response: { 200: z.array(memberReply) } } },
    async (request) => {
      const reading = readingFor(request);
      await readRecord(reading, tableSource(serviceArea), request.params.id);
      return adminsOf(reading, request.params.id);
    },
  );
  api.put(
    path,
    {
      config: allow('users', 'edit'),
      schema: { params: byId, body: adminsInput, response: { 200: z.array(memberReply) } },
    },
    (request) => act(request, (work) => setAdmins(work, request.params.id, request.body.user_ids)),
  );
}
