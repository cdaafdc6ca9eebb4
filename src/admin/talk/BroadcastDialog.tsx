import { Alert } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { required, TextInput, useNotify, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { call } from '../../../dataProviders/http.ts';
import { TALK } from '../../../dataProviders/talk.ts';
import { newKey } from '../../../dataProviders/writeOnce.ts';
import { LONGEST_MESSAGE } from '../../../domain/field/talk.ts';
import type { Conversation } from '../../../domain/field/talkReplies.ts';
import { firstFew } from '../../../domain/text/firstFew.ts';
import { CommandDialog } from '../../../resources/common/commands/CommandDialog.tsx';

const MOST_NAMED = 8;

const named = (drivers: readonly { name: string }[]): { smart_count: number; names: string } => ({
  smart_count: drivers.length,
  names: firstFew(
    drivers.map(({ name }) => name),
    MOST_NAMED,
  ),
});

export function BroadcastDialog({
  drivers,
  onClose,
}: {
  drivers: Conversation[];
  onClose: () => void;
}): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  // The same words again after a lost reply keep their id, so that they arrive once.
  const [clientIds] = useState(() => new Map<string, string>());
  async function send({ text }: FieldValues): Promise<void> {
    const client_id = clientIds.get(text) ?? newKey();
    clientIds.set(text, client_id);
    const { reached } = await call('POST /broadcasts', { body: { client_id, text } });
    notify('talk.reached', { type: 'success', messageArgs: named(reached) });
  }
  const isEmpty = drivers.length === 0;
  return (
    <CommandDialog
      title="talk.broadcast"
      action="orders.messages.send"
      failed="orders.messages.failed"
      changes={[TALK]}
      command={send}
      isDisabled={isEmpty}
      onClose={onClose}
    >
      <Alert severity={isEmpty ? 'warning' : 'info'} sx={{ mb: 1 }}>
        {isEmpty ? translate('errors.nobody_on_shift') : translate('talk.will_reach', named(drivers))}
      </Alert>
      <TextInput
        source="text"
        label="orders.messages.write"
        multiline
        minRows={3}
        autoFocus
        validate={required()}
        slotProps={{ htmlInput: { maxLength: LONGEST_MESSAGE } }}
      />
    </CommandDialog>
  );
}
