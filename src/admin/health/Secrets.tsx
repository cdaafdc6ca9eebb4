import { Alert, Box, Button, Link, Stack, TextField } from '@mui/material';
import { type FormEvent, type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { call } from '../../../dataProviders/http.ts';
import type { LostSecret } from '../../../domain/platform/health.ts';
import { describeLostSecret, groupOfSetting } from '../../../domain/platform/lostSecrets.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { useSecrets } from './useSecrets.ts';

function CheckCopy(): ReactElement {
  const translate = useTranslate();
  const [key, setKey] = useState('');
  const check = useCommand(() => call('PUT /health/secrets/key_copy', { body: { key } }), {
    failed: 'health.key_not_confirmed',
    changes: ['secrets'],
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    check.mutate();
  }
  return (
    <Stack component="form" direction="row" spacing={1} onSubmit={submit} sx={{ alignItems: 'center' }}>
      <TextField
        type="password"
        autoComplete="off"
        size="small"
        margin="none"
        label={translate('health.key_copy')}
        value={key}
        onChange={(event) => setKey(event.target.value)}
        sx={{ flex: 1, maxWidth: 420 }}
      />
      <Button type="submit" variant="contained" disabled={!key.trim()} loading={check.isPending}>
        {translate('health.key_check')}
      </Button>
    </Stack>
  );
}

/** Where it is entered. */
function pathTo({ kind, id, name }: LostSecret): string {
  if (kind === 'setting' || kind === 'mail') return `/admin/settings?tab=${groupOfSetting(name)}`;
  if (kind.startsWith('shop_')) return `/admin/shops/${id}?tab=connection`;
  return kind === 'two_step' ? `/admin/users/${id}?tab=password` : `/admin/companies/${id}?tab=middleware`;
}

function LostSecrets({ lost }: { lost: LostSecret[] }): ReactElement {
  const translate = useTranslate();
  return (
    <Alert severity="warning">
      {translate('health.lost_help')}
      <Box component="ul" sx={{ m: 0, mt: 1, pl: 2.5, '& li + li': { mt: 0.5 } }}>
        {lost.map((secret) => (
          <li key={`${secret.kind} ${secret.id} ${secret.name}`}>
            <Link component={RouterLink} to={pathTo(secret)} color="inherit">
              {describeLostSecret(secret, translate)}
            </Link>
          </li>
        ))}
      </Box>
    </Alert>
  );
}

export function Secrets(): ReactElement | null {
  const translate = useTranslate();
  const secrets = useSecrets();
  if (!secrets) return null;
  const { key_file: file, saved, lost } = secrets;
  return (
    <Panel title={translate('health.key')} text={translate('health.key_help')}>
      {lost.length > 0 && <LostSecrets lost={lost} />}
      <Alert severity={saved ? 'success' : 'info'} sx={{ overflowWrap: 'anywhere' }}>
        {translate(
          file ? (saved ? 'health.key_saved' : 'health.key_to_save') : 'health.key_from_environment',
          { file },
        )}
      </Alert>
      {!saved && <CheckCopy />}
    </Panel>
  );
}
