import ReadIcon from '@mui/icons-material/DoneAllOutlined';
import SentIcon from '@mui/icons-material/DoneOutlined';
import { Box, ButtonBase, Dialog, Typography } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { usePicture } from '../../../dataProviders/pictures.ts';
import type { Conversation, DriverMessage } from '../../../domain/field/talkReplies.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import { NotLoaded } from '../../../resources/common/layout/Loaded.tsx';
import { SpeechBubble } from '../../../resources/common/layout/SpeechBubble.tsx';
import { joined } from '../../../resources/orders/wordsOf.ts';
import { useFormat } from '../../ui/format.ts';
import { useObjectUrl } from '../../ui/useObjectUrl.ts';

/** Of one size whatever it holds, so that nothing jumps as it loads. */
const FRAME = {
  width: 220,
  maxWidth: '100%',
  height: 165,
  my: 0.5,
  borderRadius: 1,
  overflow: 'hidden',
  bgcolor: 'action.hover',
};

function Picture(params: { id: number; message_id: number }): ReactElement {
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(false);
  const { data, error } = usePicture('GET /users/{id}/messages/{message_id}/picture', { params });
  const [src, alt] = [useObjectUrl(data), translate('talk.picture')];
  if (!src)
    return (
      <Box sx={FRAME}>
        <NotLoaded error={error} />
      </Box>
    );
  return (
    <>
      <ButtonBase focusRipple onClick={() => setOpen(true)} sx={{ ...FRAME, display: 'block' }}>
        <Box component="img" src={src} alt={alt} sx={{ width: '100%', height: '100%', objectFit: 'cover' }} />
      </ButtonBase>
      <Dialog
        open={isOpen}
        onClose={() => setOpen(false)}
        onClick={() => setOpen(false)}
        maxWidth="lg"
        slotProps={{ paper: { 'aria-label': alt, sx: { m: 1 } } }}
      >
        <Box
          component="img"
          src={src}
          alt={alt}
          sx={{ maxWidth: '100%', maxHeight: '85vh', objectFit: 'contain' }}
        />
      </Dialog>
    </>
  );
}

export function Bubble({ driver, message }: { driver: Conversation; message: DriverMessage }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { id, from_driver, sender_name, is_broadcast, text, written_at, read_at } = message;
  const at = (time: Instant): string => format.moment(time, driver.time_zone ?? undefined);
  const Mark = read_at ? ReadIcon : SentIcon;
  return (
    <SpeechBubble
      isOurs={!from_driver}
      about={joined([sender_name, is_broadcast && translate('talk.to_everyone'), at(written_at)])}
      text={text}
      picture={message.has_picture && <Picture id={driver.driver_id} message_id={id} />}
    >
      {!from_driver && (
        <Typography
          variant="caption"
          color={read_at ? 'primary' : 'textSecondary'}
          sx={{ display: 'flex', justifyContent: 'end', alignItems: 'center', gap: 0.5 }}
        >
          <Mark sx={{ fontSize: 14 }} />
          {read_at ? translate('talk.read', { time: at(read_at) }) : translate('talk.unread')}
        </Typography>
      )}
    </SpeechBubble>
  );
}
