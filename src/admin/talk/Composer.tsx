import PictureIcon from '@mui/icons-material/AddPhotoAlternateOutlined';
import SendIcon from '@mui/icons-material/SendOutlined';
import { Box, Chip, IconButton, TextField, useMediaQuery } from '@mui/material';
import { type KeyboardEvent, type ReactElement, useRef, useState } from 'react';
import { useNotify, useTranslate } from 'react-admin';
import { request } from '../../../dataProviders/http.ts';
import { TALK } from '../../../dataProviders/talk.ts';
import { newKey } from '../../../dataProviders/writeOnce.ts';
import { urlOf } from '../../../domain/api/calls.ts';
import { LONGEST_MESSAGE } from '../../../domain/field/talk.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { HiddenFileInput } from '../../../resources/common/inputs/HiddenFileInput.tsx';
import { shrinkPicture } from '../../ui/shrinkPicture.ts';
import { useObjectUrl } from '../../ui/useObjectUrl.ts';

const QUICK_REPLIES = ['thanks', 'call', 'where', 'come_back'] as const;

interface Draft {
  text: string;
  file?: Blob;
}

/** The same words again after a lost reply keep their id, so that they arrive once. */
function useSender(id: number): (draft: Draft) => Promise<void> {
  const unanswered = useRef<Draft & { clientId: string }>(undefined);
  return async ({ text, file }) => {
    const last = unanswered.current;
    const clientId = last?.text === text && last.file === file ? last.clientId : newKey();
    unanswered.current = { text, file, clientId };
    const body = new FormData();
    body.set('client_id', clientId);
    body.set('text', text);
    if (file) body.set('file', file);
    await request(urlOf('GET /users/{id}/messages', { params: { id } }), { method: 'POST', body });
    unanswered.current = undefined;
  };
}

export function Composer({ driverId }: { driverId: number }): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  const isTouch = useMediaQuery('(pointer: coarse)', { noSsr: true });
  const [text, setText] = useState('');
  const [file, setFile] = useState<Blob>();
  const chooser = useRef<HTMLInputElement>(null);
  const preview = useObjectUrl(file);
  const post = useCommand(useSender(driverId), { failed: 'orders.messages.failed', changes: [TALK] });
  const canSend = Boolean(text.trim() || file) && !post.isPending;

  function send(): void {
    function clear(): void {
      // What has been typed meanwhile stays.
      setText((typed) => (typed.startsWith(text) ? typed.slice(text.length) : typed));
      setFile(undefined);
    }
    if (canSend) post.mutate({ text, file }, { onSuccess: clear });
  }
  // A phone's keyboard has no Shift to begin a new line with.
  function sendOnEnter(event: KeyboardEvent): void {
    if (isTouch || event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }
  function take(chosen: File): void {
    shrinkPicture(chosen).then(setFile, () => notify('talk.bad_picture', { type: 'error' }));
  }
  const height = isTouch ? 40 : 30;
  return (
    <Box sx={{ display: 'grid', gap: 1, py: 1, borderTop: 1, borderColor: 'divider' }}>
      <Box
        sx={{
          display: 'flex',
          flexWrap: 'nowrap',
          gap: 1,
          px: 1.5,
          overflowX: 'auto',
          scrollbarWidth: 'none',
        }}
      >
        {file ? (
          <Chip
            label={translate('talk.picture')}
            icon={
              <Box
                component="img"
                src={preview}
                alt=""
                sx={{ width: 48, height: 48, objectFit: 'cover', borderRadius: 0.5 }}
              />
            }
            onDelete={() => setFile(undefined)}
            sx={{ height: 60, borderRadius: 1 }}
          />
        ) : (
          QUICK_REPLIES.map((name) => translate(`talk.quick.${name}`)).map((reply) => (
            <Chip
              key={reply}
              variant="outlined"
              label={reply}
              disabled={post.isPending}
              onClick={() => post.mutate({ text: reply })}
              sx={{ height, borderRadius: 5 }}
            />
          ))
        )}
      </Box>
      <Box sx={{ display: 'flex', flexWrap: 'nowrap', alignItems: 'end', gap: 0.5, px: 0.5 }}>
        <HiddenFileInput ref={chooser} accept="image/*" onFile={take} />
        <IconButton
          aria-label={translate('talk.add_picture')}
          onClick={() => chooser.current?.click()}
          sx={{ p: 1.25 }}
        >
          <PictureIcon />
        </IconButton>
        <TextField
          multiline
          maxRows={5}
          margin="none"
          placeholder={translate('orders.messages.write')}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={sendOnEnter}
          slotProps={{
            htmlInput: { maxLength: LONGEST_MESSAGE, 'aria-label': translate('orders.messages.write') },
            // An iPhone zooms in on smaller type.
            input: { sx: { minHeight: 42, fontSize: isTouch ? 16 : undefined } },
          }}
        />
        <IconButton
          color="primary"
          aria-label={translate('orders.messages.send')}
          disabled={!canSend}
          loading={post.isPending}
          onClick={send}
          sx={{ p: 1.25 }}
        >
          <SendIcon />
        </IconButton>
      </Box>
    </Box>
  );
}
