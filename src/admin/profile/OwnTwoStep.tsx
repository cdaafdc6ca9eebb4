import { Button, Typography } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { call } from '../../../dataProviders/http.ts';
import type { LinkCode } from '../../../domain/field/driverDay.ts';
import { CommandDialog } from '../../../resources/common/commands/CommandDialog.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { QrCode } from '../../../resources/common/layout/QrCode.tsx';
import { CurrentPasswordInput, TwoStepCodeInput } from '../auth/inputs.tsx';

const DIALOG = { title: 'two_step.title', failed: 'two_step.not_changed', changes: ['me'] };

/** In fours, to keep one's place. Authenticator apps ignore the spaces. */
function KeyToType({ secret }: { secret: string }): ReactElement {
  return (
    <Typography component="code" sx={{ fontFamily: 'monospace', userSelect: 'all' }}>
      {secret.replace(/.{4}(?=.)/g, '$& ')}
    </Typography>
  );
}

function ConfirmDialog({ offer, onClose }: { offer: LinkCode; onClose: () => void }): ReactElement {
  const translate = useTranslate();
  return (
    <CommandDialog
      {...DIALOG}
      action="two_step.turn_on"
      done="two_step.turned_on"
      command={({ code }) => call('PUT /me/two_step', { body: { code } })}
      onClose={onClose}
    >
      <Typography>{translate('two_step.scan')}</Typography>
      <QrCode svg={offer.svg} alt={translate('two_step.title')}>
        <KeyToType secret={new URL(offer.url).searchParams.get('secret') ?? ''} />
      </QrCode>
      <TwoStepCodeInput />
    </CommandDialog>
  );
}

export function OwnTwoStep({ isOn }: { isOn: boolean }): ReactElement {
  const translate = useTranslate();
  const [isAsking, setAsking] = useState(false);
  const [offer, setOffer] = useState<LinkCode>();
  const afterPassword = isOn
    ? {
        action: 'two_step.turn_off',
        done: 'two_step.turned_off',
        command: ({ current_password }: FieldValues) =>
          call('POST /me/two_step/off', { body: { current_password } }),
      }
    : {
        action: 'two_step.next',
        command: ({ current_password }: FieldValues) =>
          call('POST /me/two_step', { body: { current_password } }).then(setOffer),
      };
  const button = (
    <Button variant="outlined" onClick={() => setAsking(true)}>
      {translate(isOn ? 'two_step.turn_off' : 'two_step.set_up')}
    </Button>
  );
  return (
    <>
      <Panel
        title={translate('two_step.title')}
        text={translate(isOn ? 'two_step.is_on' : 'two_step.is_off')}
        action={button}
      />
      {isAsking && (
        <CommandDialog {...DIALOG} {...afterPassword} onClose={() => setAsking(false)}>
          <CurrentPasswordInput />
        </CommandDialog>
      )}
      {offer && <ConfirmDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </>
  );
}
