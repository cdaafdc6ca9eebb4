import ContentCopyIcon from '@mui/icons-material/ContentCopy';
import { Alert, Button, IconButton } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Navigate } from 'react-router';
import { makePasswordLink } from '../../dataProviders/people.ts';
import { storedSession } from '../../dataProviders/session.ts';
import { type User, user } from '../../domain/entities/user.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { FieldsForm } from '../common/forms/FieldsForm.tsx';
import { TwoStepPanel } from './TwoStepPanel.tsx';

export function PasswordTab({ person }: { person: User }): ReactElement {
  const translate = useTranslate();
  const makeLink = useCommand(() => makePasswordLink(person.id), { failed: 'resources.users.update_failed' });
  const link = makeLink.data?.link;
  // Setting one's own password here would sign one out.
  if (person.id === storedSession()?.id) return <Navigate to="/admin/profile" replace />;
  // Browsers offer the clipboard only to pages on HTTPS or on this machine.
  const copy = link && navigator.clipboard && (
    <IconButton
      size="small"
      aria-label={translate('people.copy_link')}
      onClick={() => navigator.clipboard.writeText(link)}
    >
      <ContentCopyIcon fontSize="small" />
    </IconButton>
  );
  return (
    <>
      <FieldsForm
        entity={user}
        names={['password', 'password_confirmation']}
        actions={
          <Button loading={makeLink.isPending} onClick={() => makeLink.mutate()}>
            {translate('people.make_link')}
          </Button>
        }
      />
      {link && (
        <Alert severity="info" action={copy} sx={{ maxWidth: 880, overflowWrap: 'anywhere' }}>
          {translate('people.link_help', { name: person.first_name })}
          <br />
          <code style={{ userSelect: 'all' }}>{link}</code>
        </Alert>
      )}
      <TwoStepPanel userId={person.id} />
    </>
  );
}
