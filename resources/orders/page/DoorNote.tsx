import { Box, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { maxLength, TextInput, useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { LONGEST_DOOR_NOTE } from '../../../domain/field/problems.ts';
import type { Job } from '../../../domain/orders/parts.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { DialogButton } from '../../common/commands/DialogButton.tsx';

/** What the next driver who comes to this job's address is told. */
export function DoorNote({ job: { id, order_id } }: { job: Job }): ReactElement {
  const translate = useTranslate();
  const { data } = useQuery({
    queryKey: ['order', order_id, 'door_note', id],
    queryFn: () => call('GET /jobs/{id}/door_note', { params: { id } }),
  });
  const dialog = (onClose: () => void): ReactElement => (
    <CommandDialog
      title="orders.door_note"
      action="ra.action.save"
      done="common.saved"
      failed="orders.note_failed"
      changes={['order']}
      defaultValues={{ text: data?.text }}
      command={({ text }) => call('PUT /jobs/{id}/door_note', { params: { id }, body: { text } })}
      onClose={onClose}
    >
      <TextInput
        source="text"
        label="orders.door_note"
        helperText={translate('orders.door_note_help')}
        validate={maxLength(LONGEST_DOOR_NOTE)}
        multiline
        autoFocus
      />
    </CommandDialog>
  );
  return (
    <Box sx={{ display: 'flex', alignItems: 'baseline', gap: 1, '& > button': { flex: 'none' } }}>
      <DialogButton label="orders.door_note" dialog={dialog} />
      <Typography variant="body2" sx={{ overflowWrap: 'anywhere' }}>
        {data?.text}
      </Typography>
    </Box>
  );
}
