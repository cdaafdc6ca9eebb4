import CampaignIcon from '@mui/icons-material/CampaignOutlined';
import { Box, Button, Card, useMediaQuery } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { useSearchParams } from 'react-router';
import { call } from '../../../dataProviders/http.ts';
import { TALK } from '../../../dataProviders/talk.ts';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { BroadcastDialog } from './BroadcastDialog.tsx';
import { DriverList } from './DriverList.tsx';
import { Thread } from './Thread.tsx';

export default function MessagesPage(): ReactElement {
  const translate = useTranslate();
  const [params] = useSearchParams();
  const [isBroadcasting, setBroadcasting] = useState(false);
  const isNarrow = useMediaQuery('(max-width: 760px)', { noSsr: true });
  const query = useQuery({
    queryKey: [TALK, 'conversations'],
    queryFn: () => call('GET /conversations'),
    meta: { tables: [TALK, 'users', 'driver_states', 'shifts'] },
    // A shift begins and ends with no change to any table.
    refetchInterval: 60_000,
  });
  const open = query.data?.find(({ driver_id }) => driver_id === Number(params.get('driver')));
  const thread = open && <Thread key={open.driver_id} driver={open} hasBack={isNarrow} />;
  // On a phone the conversation takes all the room that the keyboard leaves.
  if (isNarrow && thread)
    return <Box sx={{ height: '100%', display: 'flex', bgcolor: 'background.paper' }}>{thread}</Box>;

  function broadcast(): void {
    query.refetch();
    setBroadcasting(true);
  }
  const actions = (
    <Button
      variant="outlined"
      startIcon={<CampaignIcon />}
      onClick={broadcast}
      sx={{ minHeight: isNarrow ? 44 : 0 }}
    >
      {translate('talk.broadcast')}
    </Button>
  );
  return (
    <Page title={translate('talk.title')} actions={actions} fill>
      <Loaded query={query}>
        {(drivers) => (
          <Card sx={{ flex: 1, minHeight: 0, display: 'flex' }}>
            <Box
              sx={
                isNarrow
                  ? { width: '100%' }
                  : { width: 320, flex: 'none', borderRight: 1, borderColor: 'divider' }
              }
            >
              <DriverList drivers={drivers} openId={open?.driver_id} />
            </Box>
            {thread ??
              (!isNarrow && (
                <Box sx={{ m: 'auto' }}>
                  <EmptyState text={translate('talk.choose')} />
                </Box>
              ))}
            {isBroadcasting && (
              <BroadcastDialog
                drivers={drivers.filter(({ is_on_shift }) => is_on_shift)}
                onClose={() => setBroadcasting(false)}
              />
            )}
          </Card>
        )}
      </Loaded>
    </Page>
  );
}
