import BackIcon from '@mui/icons-material/ArrowBackOutlined';
import CallIcon from '@mui/icons-material/CallOutlined';
import { Box, Button, IconButton, Typography } from '@mui/material';
import { useInfiniteQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useEffect } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { call } from '../../../dataProviders/http.ts';
import { TALK } from '../../../dataProviders/talk.ts';
import { idsOf } from '../../../domain/collections/lists.ts';
import { MOST_READ_AT_ONCE } from '../../../domain/field/talk.ts';
import type { Conversation, DriverMessage } from '../../../domain/field/talkReplies.ts';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { useIsVisible } from '../../ui/useIsVisible.ts';
import { useShowNewest } from '../../ui/useShowNewest.ts';
import { Bubble } from './Bubble.tsx';
import { Composer } from './Composer.tsx';
import { shiftText } from './shiftText.ts';

/** What is on the screen has been read, unless the tab is in the background. A mark that fails is tried again with the next reading. */
function useMarkRead(id: number, messages: readonly DriverMessage[], readAt: number): void {
  const queryClient = useQueryClient();
  const isVisible = useIsVisible();
  const unread = idsOf(messages.filter(({ from_driver, read_at }) => from_driver && !read_at))
    .slice(-MOST_READ_AT_ONCE)
    .join();
  useEffect(() => {
    if (!isVisible || !unread || !readAt) return;
    call('PUT /users/{id}/messages/read', {
      params: { id },
      body: { message_ids: unread.split(',').map(Number) },
    }).then(
      () => queryClient.invalidateQueries({ queryKey: [TALK] }),
      () => undefined,
    );
  }, [id, unread, readAt, isVisible, queryClient]);
}

function Heading({ driver, hasBack }: Props): ReactElement {
  const translate = useTranslate();
  const { name, mobile } = driver;
  return (
    <Box
      sx={{
        display: 'flex',
        alignItems: 'center',
        gap: 1,
        py: 1,
        pr: 1.5,
        pl: hasBack ? 0.5 : 2,
        minHeight: 44,
        borderBottom: 1,
        borderColor: 'divider',
      }}
    >
      {hasBack && (
        <IconButton
          component={Link}
          to="/admin/messages"
          size="large"
          aria-label={translate('ra.action.back')}
        >
          <BackIcon />
        </IconButton>
      )}
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Typography noWrap variant="h6" component={hasBack ? 'h1' : 'h2'}>
          {name}
        </Typography>
        <Typography noWrap variant="body2" color="textSecondary">
          {translate(shiftText(driver))}
        </Typography>
      </Box>
      {mobile && (
        <Button
          variant="outlined"
          href={`tel:${mobile}`}
          startIcon={<CallIcon />}
          sx={{ flex: 'none', minHeight: hasBack ? 44 : 0 }}
        >
          {hasBack ? translate('talk.call') : mobile}
        </Button>
      )}
    </Box>
  );
}

interface Props {
  driver: Conversation;
  /** The list of drivers is not beside it. */
  hasBack: boolean;
}

export function Thread({ driver, hasBack }: Props): ReactElement {
  const translate = useTranslate();
  const id = driver.driver_id;
  const query = useInfiniteQuery({
    queryKey: [TALK, id],
    queryFn: ({ pageParam: before }) =>
      call('GET /users/{id}/messages', { params: { id }, query: { before } }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ messages, has_earlier }) => (has_earlier ? messages[0]?.id : undefined),
    meta: { tables: [TALK] },
  });
  const messages = query.data?.pages.toReversed().flatMap((page) => page.messages);
  useMarkRead(id, messages ?? [], query.dataUpdatedAt);
  const log = useShowNewest(messages?.at(-1)?.client_id);
  return (
    <Box sx={{ flex: 1, minWidth: 0, display: 'flex', flexDirection: 'column' }}>
      <Heading driver={driver} hasBack={hasBack} />
      {/* Reversed, so that it opens at its end and stays there as messages come. */}
      <Box
        ref={log}
        role="log"
        tabIndex={0}
        aria-label={driver.name}
        sx={{ flex: 1, display: 'flex', flexDirection: 'column-reverse', overflowY: 'auto' }}
      >
        <Loaded query={{ data: messages, error: query.error }}>
          {(all) => (
            <Box sx={{ display: 'grid', gap: 1, p: 2 }}>
              {query.hasNextPage && (
                <Button loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
                  {translate('talk.earlier')}
                </Button>
              )}
              {all.length === 0 && <EmptyState text={translate('talk.none')} />}
              {all.map((message) => (
                <Bubble key={message.id} driver={driver} message={message} />
              ))}
            </Box>
          )}
        </Loaded>
      </Box>
      {driver.is_active && <Composer driverId={id} />}
    </Box>
  );
}
