import { Chip, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetOne, useTranslate } from 'react-admin';
import { useParams } from 'react-router';
import { isAreaRole, isCompanyRole, ROLES } from '../../domain/access/policy.ts';
import { type User, user } from '../../domain/entities/user.ts';
import { fieldNamed } from '../common/fields/fieldNamed.ts';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { FieldsForm } from '../common/forms/FieldsForm.tsx';
import { RecordEdit } from '../common/forms/RecordForm.tsx';
import { RecordInputs } from '../common/forms/RecordInputs.tsx';
import type { PageTab } from '../common/layout/PageTabs.tsx';
import { DriverDocumentChip } from '../documents/DocumentState.tsx';
import { DocumentsTab } from '../documents/DocumentsTab.tsx';
import { DriverMenu } from '../drivers/DriverMenu.tsx';
import { ShiftsTab } from '../shifts/ShiftsTab.tsx';
import { AccessLogTab } from './AccessLogTab.tsx';
import { ActivityTab } from './ActivityTab.tsx';
import { CompaniesTab } from './CompaniesTab.tsx';
import { HOME, infoFields } from './infoFields.ts';
import { PasswordTab } from './PasswordTab.tsx';
import { PayTab } from './PayTab.tsx';
import { RoleInput } from './RoleInput.tsx';
import { SignInCodeButton } from './SignInCodeButton.tsx';
import { TodayTab } from './TodayTab.tsx';
import { WarningsTab } from './WarningsTab.tsx';

function OneField({ name, filter }: { name: string; filter?: Record<string, unknown> }): ReactElement {
  const translate = useTranslate();
  return (
    <FieldsForm entity={user}>
      <Typography variant="body2" color="textSecondary" sx={{ mb: 1 }}>
        {translate(`people.help.${name}`)}
      </Typography>
      <FieldInput resource="users" field={fieldNamed(user, name)} filter={filter} isAlwaysShown />
    </FieldsForm>
  );
}

/** Each tab is there only for the roles that it means something for. */
function tabsOf(person: User): PageTab[] {
  const role = person.user_type;
  const hidden = role !== 'driver';
  const roles = (
    <FieldsForm entity={user}>
      <RoleInput roles={ROLES} />
    </FieldsForm>
  );
  return [
    { name: 'companies', content: <CompaniesTab person={person} />, hidden: !isCompanyRole(role) },
    { name: 'today', content: <TodayTab driver={person} />, hidden },
    {
      name: 'shifts',
      feature: 'shifts',
      content: <ShiftsTab filter={{ user_id: person.id }} />,
      hidden,
      isPast: true,
    },
    { name: 'pay', content: <PayTab driver={person} />, hidden },
    {
      name: 'documents',
      feature: 'documents',
      label: 'resources.documents.name',
      content: <DocumentsTab holder={{ user_id: person.id }} />,
      hidden,
    },
    { name: 'activity', content: <ActivityTab person={person} />, isPast: true },
    { name: 'password', content: <PasswordTab person={person} /> },
    { name: 'roles', content: roles },
    {
      name: 'area',
      feature: 'service_areas',
      content: <OneField name="service_area_ids" />,
      hidden: hidden && !isAreaRole(role),
    },
    { name: 'exceptions', feature: 'exceptions', content: <OneField name="exception_ids" />, hidden },
    {
      name: 'exception_groups',
      feature: 'exception_groups',
      content: <OneField name="exception_group_ids" />,
      hidden,
    },
    { name: 'home', content: <FieldsForm entity={user} names={HOME} />, hidden },
    {
      name: 'manager',
      content: <OneField name="manager_id" filter={{ user_type: ['manager', 'admin'] }} />,
      hidden: role === 'admin',
    },
    {
      name: 'controller',
      content: <OneField name="controller_id" filter={{ user_type: 'controller' }} />,
      hidden,
    },
    { name: 'access_log', content: <AccessLogTab person={person} />, isPast: true },
    { name: 'warnings', content: <WarningsTab person={person} /> },
  ];
}

export function UserPage(): ReactElement {
  const translate = useTranslate();
  const { data: person } = useGetOne<User>(
    'users',
    { id: Number(useParams().id) },
    { meta: { tables: ['users'] } },
  );
  const badge = person && (
    <>
      <Chip size="small" label={translate(`choices.${person.user_type}`)} />
      {person.user_type === 'driver' && <DriverDocumentChip driverId={person.id} />}
      {person.status === 'disabled' && (
        <Chip size="small" color="warning" label={translate('choices.disabled')} />
      )}
    </>
  );
  return (
    <RecordEdit
      entity={user}
      tabs={person && tabsOf(person)}
      badge={badge}
      actions={
        person?.user_type === 'driver' && (
          <>
            <SignInCodeButton driverId={person.id} />
            <DriverMenu driverId={person.id} />
          </>
        )
      }
    >
      <RecordInputs entity={user} names={person ? infoFields(person.user_type) : []} />
    </RecordEdit>
  );
}
