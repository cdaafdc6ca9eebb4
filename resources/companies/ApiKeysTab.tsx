import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { CheckboxGroupInput, required, TextInput, useRecordContext, useTranslate } from 'react-admin';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { ApiKey } from '../../domain/access/apiKeys.ts';
import { KEY_SCOPES } from '../../domain/access/apiKeys.ts';
import type { Company } from '../../domain/entities/company.ts';
import { useFormat } from '../../src/ui/format.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { ShownOnce } from './ShownOnce.tsx';

const OUTCOME = { failed: 'keys.failed', changes: ['api_keys'] };
const HEADINGS = [
  'fields.name',
  'fields.key',
  'keys.may',
  'fields.created_at',
  'keys.last_used',
  'orders.actions',
];

export function ApiKeysTab(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const company = useRecordContext<Company>() as Company;
  const zone = useCity(company.city_id)?.time_zone;
  const [made, setMade] = useState<{ id: number; token: string }>();
  const query = useQuery({
    queryKey: ['api_keys', company.id],
    queryFn: () => call('GET /companies/{id}/api_keys', { params: { id: company.id } }),
  });

  const newKeyDialog = (onClose: () => void): ReactElement => (
    <CommandDialog
      {...OUTCOME}
      title="keys.new"
      action="ra.action.create"
      defaultValues={{ scopes: KEY_SCOPES }}
      command={async ({ name, scopes }) =>
        setMade(
          await call('POST /companies/{id}/api_keys', {
            params: { id: company.id },
            body: { api_key: { name, scopes } },
          }),
        )
      }
      onClose={onClose}
    >
      <TextInput
        source="name"
        label="fields.name"
        helperText="keys.name_help"
        validate={required()}
        autoFocus
      />
      <CheckboxGroupInput
        source="scopes"
        label="keys.may"
        row={false}
        choices={KEY_SCOPES.map((id) => ({ id, name: `keys.scopes.${id}` }))}
        validate={required()}
      />
    </CommandDialog>
  );

  const revokeDialog = (key: ApiKey, onClose: () => void): ReactElement => (
    <CommandDialog
      {...OUTCOME}
      title={`${translate('keys.revoke')}: ${key.name}`}
      action="keys.revoke"
      command={() =>
        call('DELETE /companies/{id}/api_keys/{key_id}', { params: { id: company.id, key_id: key.id } }).then(
          () => made?.id === key.id && setMade(undefined),
        )
      }
      onClose={onClose}
    >
      <Explanation text="keys.revoke_help" />
    </CommandDialog>
  );

  const rowOf = (key: ApiKey): ReactNode[] => [
    key.name,
    <code key="prefix">{key.prefix}…</code>,
    [
      ...key.scopes.map((scope) => translate(`keys.scopes.${scope}`)),
      ...(key.area_names.length > 0 ? [translate('keys.only_in', { areas: key.area_names.join(', ') })] : []),
    ].join('; '),
    format.moment(key.created_at, zone),
    key.last_used_at ? format.moment(key.last_used_at, zone) : translate('keys.never'),
    key.revoked_at ? (
      translate('keys.revoked', { time: format.moment(key.revoked_at, zone) })
    ) : (
      <DialogButton key="revoke" label="keys.revoke" dialog={(onClose) => revokeDialog(key, onClose)} />
    ),
  ];

  return (
    <Panel
      title={translate('tabs.api_keys')}
      text={translate('keys.help')}
      action={
        <>
          <Button size="small" href="/api/docs" target="_blank">
            {translate('keys.reference')}
          </Button>
          <DialogButton label="keys.new" variant="contained" dialog={newKeyDialog} />
        </>
      }
    >
      {made && <ShownOnce secret={made.token} />}
      <Loaded query={query}>
        {(keys) =>
          keys.length === 0 ? (
            <EmptyState text={translate('keys.none')} />
          ) : (
            <PlainTable headings={HEADINGS} rows={keys.map(rowOf)} numericFrom={5} />
          )
        }
      </Loaded>
    </Panel>
  );
}
