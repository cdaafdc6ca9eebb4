import ScanIcon from '@mui/icons-material/QrCodeScannerOutlined';
import { Alert, Box, InputAdornment, Link, TextField } from '@mui/material';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { call, errorBodyOf } from '../../dataProviders/http.ts';
import { messageOf } from '../common/commands/useCause.ts';
import { ON_PHONE } from '../common/layout/useIsPhone.ts';

/** These can be passed. */
const WARNINGS = ['run_other_day', 'run_overloaded'];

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
  const [warnings, setWarnings] = useState<{ barcode: string; text: string }[]>([]);
  const scan = useMutation({
    scope: { id: `${into} ${id}` },
    mutationFn: (body: { barcode: string; force?: boolean }) =>
      call(`POST /${into}/{id}/scan`, { params: { id }, body }),
    onSuccess: (_, { barcode }) => {
      setWarnings((earlier) => earlier.filter((warning) => warning.barcode !== barcode));
      for (const resource of ['runs', 'orders']) queryClient.invalidateQueries({ queryKey: [resource] });
    },
    onError(error, { barcode }) {
      const text = messageOf(error, translate);
      if (WARNINGS.includes(errorBodyOf(error).code ?? ''))
        setWarnings((earlier) => [
          ...earlier.filter((warning) => warning.barcode !== barcode),
          { barcode, text },
        ]);
      else setRefusals((earlier) => [...new Set([...earlier, `${barcode}: ${text}`])]);
    },
  });
  return (
    <Box
      component="form"
      sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}
      onSubmit={(event) => {
        event.preventDefault();
        if (typed.trim()) scan.mutate({ barcode: typed.trim() });
        setTyped('');
      }}
    >
      <TextField
        label={translate(label)}
        size="small"
        value={typed}
        autoFocus={autoFocus}
        autoComplete="off"
        sx={{ width: 280, m: 0, [ON_PHONE]: { width: '100vw' } }}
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
      {warnings.map((warning) => (
        <Alert
          key={warning.barcode}
          severity="warning"
          sx={{ py: 0 }}
          closeText={translate('ra.action.close')}
          onClose={() => setWarnings(warnings.filter((each) => each !== warning))}
        >
          {warning.text}{' '}
          <Link
            component="button"
            type="button"
            color="inherit"
            onClick={() => scan.mutate({ barcode: warning.barcode, force: true })}
            sx={{ verticalAlign: 'baseline', fontWeight: 600 }}
          >
            {translate('plans.add_anyway')}
          </Link>
        </Alert>
      ))}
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
