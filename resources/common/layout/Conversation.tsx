import { Box, Button, Card, TextField } from '@mui/material';
import { type ReactElement, type SyntheticEvent, useEffect, useRef, useState } from 'react';
import { useTranslate } from 'react-admin';
import { storedSession } from '../../../dataProviders/session.ts';
import type { Message } from '../../../domain/orders/parts.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { useCommand } from '../commands/useCommand.ts';
import { EmptyState } from './EmptyState.tsx';
import { Loaded } from './Loaded.tsx';
import { SpeechBubble } from './SpeechBubble.tsx';
import { ON_PHONE, useIsPhone } from './useIsPhone.ts';

interface Props {
  query: { data: Message[] | undefined; error: Error | null };
  postMessage: (text: string) => Promise<unknown>;
  /** The text that says who reads it. */
  help: string;
  zone: string | undefined;
}

function Bubble({ message, zone }: { message: Message; zone: string | undefined }): ReactElement {
  const format = useFormat();
  const about = `${message.actor_name ?? ''} · ${format.moment(message.occurred_at, zone)}`;
  return <SpeechBubble isOurs={message.actor_id === storedSession()?.id} about={about} text={message.text} />;
}

function Composer({ postMessage, help }: Pick<Props, 'postMessage' | 'help'>): ReactElement {
  const translate = useTranslate();
  const [text, setText] = useState('');
  const post = useCommand(() => postMessage(text), {
    failed: 'orders.messages.failed',
    changes: ['order', 'tickets'],
  });
  function send(event: SyntheticEvent): void {
    event.preventDefault();
    if (text.trim() && !post.isPending) post.mutate(undefined, { onSuccess: () => setText('') });
  }
  return (
    <Box
      component="form"
      onSubmit={send}
      sx={{
        display: 'flex',
        alignItems: 'start',
        gap: 1,
        p: 2,
        borderTop: 1,
        borderColor: 'divider',
        [ON_PHONE]: {
          position: 'sticky',
          bottom: 0,
          p: 1.5,
          pb: 1,
          bgcolor: 'background.paper',
          '& button': { flex: 'none' },
        },
      }}
    >
      <TextField
        multiline
        margin="none"
        label={translate('orders.messages.write')}
        helperText={translate(help)}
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

export function Conversation({ query, zone, ...composer }: Props): ReactElement {
  const translate = useTranslate();
  const isPhone = useIsPhone();
  const card = useRef<HTMLDivElement>(null);
  const count = query.data?.length;
  // On a phone the newest message would be below the screen's edge.
  useEffect(() => {
    if (isPhone && count) card.current?.scrollIntoView({ block: 'end' });
  }, [isPhone, count]);
  return (
    <Card ref={card} sx={{ maxWidth: 720, overflow: 'clip', scrollMarginBottom: 80 }}>
      <Loaded query={query}>
        {(messages) => (
          <Box role="log" sx={{ display: 'grid', gap: 1, p: 2 }}>
            {messages.length === 0 && <EmptyState text={translate('orders.messages.none')} />}
            {messages.map((message) => (
              <Bubble key={message.id} message={message} zone={zone} />
            ))}
          </Box>
        )}
      </Loaded>
      <Composer {...composer} />
    </Card>
  );
}
