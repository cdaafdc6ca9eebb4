import { Alert, Box, Button, TextField, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { call, callRaw } from '../../../dataProviders/http.ts';
import type { PersonFound } from '../../../domain/firm/personalData.ts';
import { CommandDialog } from '../../../resources/common/commands/CommandDialog.tsx';
import { saveFile } from '../../../resources/common/commands/saveFile.ts';
import { useCause } from '../../../resources/common/commands/useCause.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';

const KINDS = ['accounts', 'customers', 'standing_orders', 'orders'] as const;
const HEADINGS = [
  'personal.accounts',
  'resources.customers.name',
  'resources.standing_orders.name',
  'resources.orders.name',
];

const download = (contact: string): Promise<void> =>
  saveFile(callRaw('POST /personal_data/export', { body: { contact } }), 'personal-data.json');

interface Props {
  contact: string;
  found: PersonFound;
  onErased: () => void;
}

function Found({ contact, found, onErased }: Props): ReactElement {
  const translate = useTranslate();
  const [isAsking, setAsking] = useState(false);
  const save = useCommand(() => download(contact), { failed: 'personal.export_failed' });
  if (KINDS.every((kind) => found[kind] === 0))
    return (
      <Alert severity="info" sx={{ maxWidth: 880 }}>
        {translate('errors.nobody_found')}
      </Alert>
    );
  const names = found.names.join(', ') || contact;
  const actions = (
    <>
      <Button variant="outlined" loading={save.isPending} onClick={() => save.mutate()}>
        {translate('ra.action.export')}
      </Button>
      <Button
        variant="outlined"
        color="error"
        disabled={found.live_orders > 0}
        onClick={() => setAsking(true)}
      >
        {translate('personal.erase')}
      </Button>
    </>
  );
  return (
    <Panel title={names} text={found.contacts.join(' · ')} action={actions}>
      <PlainTable headings={HEADINGS} rows={[KINDS.map((kind) => found[kind])]} />
      {found.names.length > 1 && <Alert severity="warning">{translate('personal.several')}</Alert>}
      {found.live_orders > 0 && (
        <Alert severity="info">{translate('errors.erase_live_orders', { count: found.live_orders })}</Alert>
      )}
      {isAsking && (
        <CommandDialog
          title="personal.erase"
          action="personal.erase_for_good"
          destructive
          done="personal.erased"
          failed="personal.erase_failed"
          command={() => call('POST /personal_data/erase', { body: { contact } }).then(onErased)}
          onClose={() => setAsking(false)}
        >
          <Typography>{translate('personal.erase_help', { names })}</Typography>
        </CommandDialog>
      )}
    </Panel>
  );
}

export default function PersonalDataPage(): ReactElement {
  const translate = useTranslate();
  const [typed, setTyped] = useState('');
  const find = useMutation({
    mutationFn: (contact: string) => call('POST /personal_data/find', { body: { contact } }),
  });
  const causeOf = useCause();
  return (
    <Page title={translate('personal.title')}>
      <Panel title={translate('personal.find_title')} text={translate('personal.help')}>
        <Box
          component="form"
          sx={{ display: 'flex', alignItems: 'center', gap: 1 }}
          onSubmit={(event) => {
            event.preventDefault();
            find.mutate(typed);
          }}
        >
          <TextField
            label={translate('personal.contact')}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            autoFocus
            margin="none"
            sx={{ maxWidth: 400 }}
          />
          <Button type="submit" variant="contained" disabled={!typed.trim()} loading={find.isPending}>
            {translate('ra.action.search')}
          </Button>
        </Box>
        {find.isError && (
          <Alert severity="error">
            {causeOf('personal.find_failed', find.error, { contact: translate('personal.contact') })}
          </Alert>
        )}
      </Panel>
      {find.isSuccess && <Found contact={find.variables} found={find.data} onErased={find.reset} />}
    </Page>
  );
}
