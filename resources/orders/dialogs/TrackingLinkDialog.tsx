import { Alert, Button, Dialog, DialogActions, DialogContent, DialogTitle, TextField } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../../dataProviders/http.ts';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { useCause } from '../../common/commands/useCause.ts';
import { useCommand } from '../../common/commands/useCommand.ts';
import type { OrderDialogProps } from './corrections.tsx';

/** The short link to send to the customer. */
export function TrackingLinkDialog({ order, onClose }: OrderDialogProps): ReactElement {
  const translate = useTranslate();
  const { data, error } = useQuery({
    queryKey: ['short_url', order.id],
    queryFn: () => call('POST /orders/{id}/generate_short_url', { params: { id: order.id } }),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const copy = useCommand((link: string) => navigator.clipboard.writeText(link), {
    done: 'orders.link.copied',
    failed: 'orders.link.failed',
  });
  const causeOf = useCause();
  return (
    <Dialog open onClose={onClose} fullWidth maxWidth="sm">
      <DialogTitle>{translate('orders.link.action')}</DialogTitle>
      <DialogContent>
        <Explanation text="orders.link.help" />
        {error && <Alert severity="error">{causeOf('orders.link.failed', error)}</Alert>}
        <TextField
          label={translate('orders.link.short')}
          value={data?.short_url ?? ''}
          onFocus={({ target }) => target.select()}
          slotProps={{ input: { readOnly: true } }}
        />
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button color="secondary" onClick={onClose} sx={{ mr: 'auto' }}>
          {translate('ra.action.close')}
        </Button>
        <Button href={order.tracking_url} target="_blank">
          {translate('orders.link.open')}
        </Button>
        {/* Browsers keep the clipboard from pages that are not served over HTTPS. */}
        {isSecureContext && (
          <Button variant="contained" disabled={!data} onClick={() => data && copy.mutate(data.short_url)}>
            {translate('orders.link.copy')}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
