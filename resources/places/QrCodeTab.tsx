import PrintIcon from '@mui/icons-material/PrintOutlined';
import { Box, Button, GlobalStyles, Typography } from '@mui/material';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { Place } from '../../domain/entities/place.ts';
import type { SiteCode } from '../../domain/firm/network.ts';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { SiteSwitch } from './SiteSwitch.tsx';

const ONLY_THE_POSTER = {
  '@media print': {
    'body *': { visibility: 'hidden' },
    '#poster, #poster *': { visibility: 'visible' },
    '#poster': {
      position: 'fixed',
      inset: 0,
      width: 'auto',
      border: 0,
      alignContent: 'center',
      fontSize: '20pt',
    },
    '#poster img': { width: '12cm', height: '12cm' },
  },
};

function Poster({ site, code }: { site: Place; code: SiteCode }): ReactElement {
  const translate = useTranslate();
  return (
    <Box sx={{ display: 'grid', justifyItems: 'center', gap: 2 }}>
      <GlobalStyles styles={ONLY_THE_POSTER} />
      {/* Black on white in either theme, which is what a camera reads. */}
      <Box
        id="poster"
        sx={{
          width: 340,
          p: 3,
          display: 'grid',
          justifyItems: 'center',
          textAlign: 'center',
          bgcolor: '#fff',
          color: '#000',
          border: 1,
          borderColor: 'divider',
          borderRadius: 1,
        }}
      >
        <Typography sx={{ fontSize: '1.3em', fontWeight: 700 }}>{site.name}</Typography>
        <Typography sx={{ fontSize: '0.85em' }}>
          {site.address_line_1}, {site.postal_code}
        </Typography>
        <Box
          component="img"
          src={`data:image/svg+xml,${encodeURIComponent(code.svg)}`}
          alt={translate('fields.qr_codes')}
          sx={{ width: 220, height: 220, my: '1.8em' }}
        />
        <Typography sx={{ fontSize: '0.85em' }}>{translate('network.scan_on_arrival')}</Typography>
      </Box>
      <Button variant="contained" startIcon={<PrintIcon />} onClick={() => print()}>
        {translate('network.print')}
      </Button>
    </Box>
  );
}

export function QrCodeTab(): ReactNode {
  const translate = useTranslate();
  const site = useRecordContext<Place>();
  const code = useQuery({
    queryKey: ['qr_code', site?.id],
    queryFn: site?.qr_codes ? () => call('GET /places/{id}/qr_code', { params: { id: site.id } }) : skipToken,
  });
  if (!site) return null;
  return (
    <Panel
      title={translate('fields.qr_codes')}
      text={translate('network.qr_help')}
      action={<SiteSwitch site={site} name="qr_codes" />}
    >
      {site.qr_codes && <Loaded query={code}>{(loaded) => <Poster site={site} code={loaded} />}</Loaded>}
    </Panel>
  );
}
