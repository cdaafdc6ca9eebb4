import { Box, Button, Card, Chip } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { required, useGetMany, useTranslate } from 'react-admin';
import { fetchPermissions, grantCompanies, revokePermission } from '../../dataProviders/people.ts';
import type { Permission } from '../../domain/access/account.ts';
import type { User } from '../../domain/entities/user.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { useCommand } from '../common/commands/useCommand.ts';
import { PickInput } from '../common/inputs/PickInput.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';

const OUTCOME = { failed: 'resources.users.update_failed', done: 'common.saved', changes: ['permissions'] };

function Granted({ permissions }: { permissions: Permission[] }): ReactElement[] {
  const revoke = useCommand(revokePermission, OUTCOME);
  const { data } = useGetMany('choices/companies', { ids: permissions.map(({ company_id }) => company_id) });
  return permissions.map(({ id, company_id }) => (
    <Chip
      key={id}
      label={data?.find((company) => company.id === company_id)?.name ?? '…'}
      disabled={revoke.isPending}
      onDelete={() => revoke.mutate(id)}
    />
  ));
}

/** The companies whose orders a merchant's user sees. */
export function CompaniesTab({ person }: { person: User }): ReactElement {
  const translate = useTranslate();
  const [isAdding, setAdding] = useState(false);
  const query = useQuery({
    queryKey: ['permissions', person.id],
    queryFn: () => fetchPermissions(person.id),
  });
  const add = (
    <Button variant="contained" size="small" onClick={() => setAdding(true)}>
      {translate('people.add_companies')}
    </Button>
  );
  return (
    <Card sx={{ maxWidth: 880 }}>
      <Loaded query={query}>
        {(permissions) =>
          permissions.length === 0 ? (
            <EmptyState text={translate('people.no_companies')} action={add} />
          ) : (
            <Box sx={{ p: 2, display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
              <Granted permissions={permissions} />
              <Box sx={{ ml: 'auto' }}>{add}</Box>
            </Box>
          )
        }
      </Loaded>
      {isAdding && (
        <CommandDialog
          {...OUTCOME}
          title="people.add_companies"
          action="ra.action.add"
          command={({ companies }) => grantCompanies(person, companies)}
          onClose={() => setAdding(false)}
        >
          <PickInput
            source="companies"
            label="fields.company_ids"
            target="companies"
            many
            validate={[required()]}
          />
        </CommandDialog>
      )}
    </Card>
  );
}
