import { Alert, Box } from '@mui/material';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { messageOf } from '../../../resources/common/commands/useCause.ts';

const fetchGuestToken = async (): Promise<string> => (await call('GET /api/superset/jwt')).token;

export function Superset({ url, id }: { url: string; id: string }): ReactElement {
  const translate = useTranslate();
  const holder = useRef<HTMLDivElement>(null);
  const [failure, setFailure] = useState<Error>();
  useEffect(() => {
    const mountPoint = holder.current as HTMLElement;
    // Superset checks who embeds it by the Referer.
    const frame = { iframeTitle: 'Superset', referrerPolicy: 'strict-origin' } as const;
    const embedding = import('@superset-ui/embedded-sdk')
      .then(({ embedDashboard }) =>
        embedDashboard({ id, supersetDomain: url, mountPoint, fetchGuestToken, ...frame }),
      )
      .catch(setFailure);
    return () => void embedding.then((dashboard) => dashboard?.unmount());
  }, [url, id]);
  return (
    <>
      {failure && (
        <Alert severity="warning">{`${translate('reports.not_ready')} (${messageOf(failure, translate)})`}</Alert>
      )}
      <Box
        ref={holder}
        hidden={Boolean(failure)}
        sx={{ '& iframe': { width: '100%', height: 'calc(100vh - 190px)', border: 0 } }}
      />
    </>
  );
}
