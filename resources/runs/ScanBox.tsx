import ScanIcon from '@mui/icons-material/QrCodeScannerOutlined';
import { Alert, Box, InputAdornment, TextField } from '@mui/material';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { messageOf } from '../common/commands/useCause.ts';

/** A hand scanner types the code and Enter, and does not wait: the box is cleared at once, and refusals stay until closed. */
export function ScanBox({
  into,
  id,
  label,
  autoFocus,
}: {
  into: 'runs' | 'warehouses';
  id: number;
  label: string;
  autoFocus?: boolean;
}): ReactElement {
  const translate = useTranslate();
  const queryClient = useQueryClient();
  const [typed, setTyped] = useState('');
  const [refusals, setRefusals] = useState<string[]>([]);
  const scan = useMutation({
    scope: { id: `${into} ${id}` },
    mutationFn: (barcode: string) => call(`POST /${into}/{id}/scan`, { params: { id }, body: { barcode } }),
    onSuccess: () => {
      for (const resource of ['runs', 'orders']) queryClient.invalidateQueries({ queryKey: [resource] });
    },
    onError: (error, barcode) =>
      setRefusals((earlier) => [...new Set([...earlier, `${barcode}: ${messageOf(error, translate)}`])]),
  });
  return (
    <Box
      component="form"
      sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}
      onSubmit={(event) => {
        event.preventDefault();
        if (typed.trim()) scan.mutate(typed.trim());
        setTyped('');
      }}
    >
      <TextField
        label={translate(label)}
        size="small"
        value={typed}
        autoFocus={autoFocus}
        autoComplete="off"
        sx={{ width: 280, m: 0 }}
        onChange={(event) => setTyped(event.target.value)}
        slotProps={{
          input: {
            endAdornment: (
              <InputAdornment position="end">
                <ScanIcon fontSize="small" />
              </InputAdornment>
            ),
          },
        }}
      />
      {scan.data && (
        <Alert sx={{ py: 0 }}>
          {scan.data.number} · {scan.data.address_line_1}
        </Alert>
      )}
      {refusals.length > 0 && (
        <Alert
          severity="error"
          sx={{ py: 0, whiteSpace: 'pre-line' }}
          closeText={translate('ra.action.close')}
          onClose={() => setRefusals([])}
        >
          {refusals.join('\n')}
        </Alert>
      )}
    </Box>
  );
}
