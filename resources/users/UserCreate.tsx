import type { ReactElement } from 'react';
import { useCities } from '../../dataProviders/cities.ts';
import { user } from '../../domain/entities/user.ts';
import { RecordCreate } from '../common/forms/RecordForm.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import { infoFields } from './infoFields.ts';
import { USER_LISTS, type UserListName } from './kinds.ts';
import { RoleInput } from './RoleInput.tsx';

export function UserCreate({ name }: { name: UserListName }): ReactElement | null {
  const cities = useCities();
  const [role] = USER_LISTS[name];
  if (!cities) return null;
  const fields = infoFields(role).filter((field) => field !== 'status');
  return (
    <RecordCreate
      entity={user}
      defaults={{ user_type: role, city_id: cities.length === 1 ? cities[0]?.id : undefined }}
    >
      {name === 'users' && <RoleInput roles={USER_LISTS.users} />}
      <RecordInputs entity={user} names={role === 'driver' ? [...fields, 'exception_ids'] : fields} />
      <RecordInputs entity={user} names={['password', 'password_confirmation']} />
    </RecordCreate>
  );
}
