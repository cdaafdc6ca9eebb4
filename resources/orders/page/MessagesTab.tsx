import { Box, Button, Card, TextField, Typography } from '@mui/material';
import { type ReactElement, type SyntheticEvent, useState } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import { storedSession } from '../../../dataProviders/session.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { OrderMessage } from '../../../domain/orders/parts.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { EmptyState } from '../../common/EmptyState.tsx';
import { useCommand } from '../../common/useCommand.ts';
import { joined } from '../wordsOf.ts';
import { Loaded } from './Loaded.tsx';

function Bubble({ message, zone }: { message: OrderMessage; zone: string }): ReactElement {
  const format = useFormat();
  const isMine = message.actor_id === storedSession()?.id;
  return (
    <Box
      sx={{
        justifySelf: isMine ? 'end' : 'start',
        maxWidth: '80%',
        px: 1.5,
        py: 1,
        borderRadius: 1.5,
        bgcolor: isMine ? 'color-mix(in srgb, var(--accent) 10%, var(--paper))' : 'background.default',
      }}
    >
      <Typography variant="caption" color="textSecondary">
        {joined([message.actor_name, format.moment(message.occurred_at, zone)])}
      </Typography>
      <Typography sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{message.text}</Typography>
    </Box>
  );
}

function Composer({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  const [text, setText] = useState('');
  const post = useCommand(() => call('POST', `/orders/${order.id}/messages`, { message: { text } }), {
    failed: 'orders.messages.failed',
    changes: ['order'],
  });
  function send(event: SyntheticEvent): void {
    event.preventDefault();
    if (text.trim() && !post.isPending) post.mutate(undefined, { onSuccess: () => setText('') });
  }
  return (
    <Box
      component="form"
      onSubmit={send}
      sx={{ display: 'flex', alignItems: 'start', gap: 1, p: 2, borderTop: 1, borderColor: 'divider' }}
    >
      <TextField
        multiline
        margin="none"
        label={translate('orders.messages.write')}
        helperText={translate('orders.messages.help')}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) =>
          event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && send(event)
        }
      />
      <Button type="submit" variant="contained" loading={post.isPending} disabled={!text.trim()}>
        {translate('orders.messages.send')}
      </Button>
    </Box>
  );
}

export function MessagesTab({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  return (
    <Card sx={{ maxWidth: 720 }}>
      <Loaded query={useOrderDetail<OrderMessage[]>(order.id, 'messages')}>
        {(messages) => (
          <Box role="log" sx={{ display: 'grid', gap: 1, p: 2 }}>
            {messages.length === 0 && <EmptyState text={translate('orders.messages.none')} />}
            {messages.map((message) => (
              <Bubble key={message.id} message={message} zone={order.time_zone} />
            ))}
          </Box>
        )}
      </Loaded>
      <Composer order={order} />
    </Card>
  );
}
