import { Alert, AlertTitle, Box, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';

const COMMAND = {
  m: 0,
  mt: 1,
  p: 1,
  borderRadius: 1,
  bgcolor: 'background.paper',
  fontSize: 12,
  whiteSpace: 'pre-wrap',
  overflowWrap: 'anywhere',
};

/** A console that was itself opened over HTTPS shows which address the server has not been told. */
function remedy(): string {
  const isBehindProxy = location.protocol === 'https:';
  const origin = isBehindProxy ? location.origin : 'https://dispatch.example.com';
  const start = `WAYBILL_PUBLIC_URL=${origin} WAYBILL_TRUST_PROXY=127.0.0.1 npm start`;
  const proxy = `caddy reverse-proxy --from dispatch.example.com --to 127.0.0.1:${location.port || 3000}`;
  return isBehindProxy ? start : `${proxy}\n\n${start}`;
}

/** Says whether a phone can reach this server, and if not, what to do. */
export function PhoneReachNotice({ onlyIfNot = false }: { onlyIfNot?: boolean }): ReactNode {
  const translate = useTranslate();
  const { data, refetch, isFetching } = useQuery({
    queryKey: ['phone_reach'],
    queryFn: () => call('GET /set_up/phones'),
  });
  if (!data) return null;
  if (data.verdict === 'reachable')
    return !onlyIfNot && <Alert severity="success">{translate('set_up.reach.reachable', data)}</Alert>;
  const hasNoAddress = data.cause === null;
  return (
    <Alert severity="warning" sx={{ '& .MuiAlert-message': { flex: 1 } }}>
      <AlertTitle>{translate('set_up.reach.not_yet')}</AlertTitle>
      {translate(`set_up.reach.${data.verdict}`, data)}{' '}
      {hasNoAddress &&
        translate(location.protocol === 'https:' ? 'set_up.reach.tell_address' : 'set_up.reach.get_https')}
      {hasNoAddress && (
        <Box component="pre" sx={COMMAND}>
          {remedy()}
        </Box>
      )}
      <Box sx={{ mt: 1 }}>
        <Button
          size="small"
          variant="outlined"
          color="inherit"
          loading={isFetching}
          onClick={() => refetch()}
        >
          {translate('set_up.reach.check_again')}
        </Button>
      </Box>
    </Alert>
  );
}
