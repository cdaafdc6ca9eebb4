import { Alert, Box, Button, Typography } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import type { Upload } from '../../../dataProviders/imports.ts';
import type { ImportResult, RecordsResult } from '../../../domain/booking/import.ts';
import { Pager } from '../../../resources/common/lists/Pager.tsx';
import { SignInCodeButton } from '../../../resources/users/SignInCodeButton.tsx';
import { Onward } from './Onward.tsx';

const PAGE = 12;

/** New drivers have no password, so each is handed a code. */
function SignIns({ drivers }: { drivers: RecordsResult['records'] }): ReactElement {
  const translate = useTranslate();
  const [page, setPage] = useState(0);
  return (
    <Box sx={{ display: 'grid', gap: 1.5 }}>
      <Typography variant="body2">{translate('import.sign_in')}</Typography>
      <Box sx={{ display: 'grid', gap: 1, gridTemplateColumns: 'repeat(auto-fill, minmax(280px, 1fr))' }}>
        {drivers.slice(page * PAGE, (page + 1) * PAGE).map(({ id, name }) => (
          <Box
            key={id}
            role="group"
            aria-label={name}
            sx={{
              display: 'flex',
              alignItems: 'center',
              gap: 1,
              p: 1,
              border: 1,
              borderColor: 'divider',
              borderRadius: 1,
            }}
          >
            <Typography variant="body2" sx={{ flex: 1 }}>
              {name}
            </Typography>
            <SignInCodeButton driverId={id} />
          </Box>
        ))}
      </Box>
      <Pager count={drivers.length} page={page} size={PAGE} onPage={setPage} />
    </Box>
  );
}

interface Props {
  result: ImportResult | RecordsResult;
  /** The rows that the preview showed as bad. */
  shown: ReadonlySet<number>;
  upload: Upload;
}

export function Result({ result, shown, upload: { kind, ownerId } }: Props): ReactElement {
  const translate = useTranslate();
  const unforeseen = result.errors.filter(({ row }) => !shown.has(row));
  const isWhole = unforeseen.length === 0 && ('records' in result || result.state === 'done');
  const toList = (
    <Button color="inherit" size="small" component={Link} to={`/admin/${kind}`}>
      {translate('import.see_list')}
    </Button>
  );
  return (
    <>
      <Alert
        severity={isWhole ? 'success' : 'warning'}
        action={kind === 'orders' ? <Onward placeId={ownerId} /> : toList}
      >
        {translate(kind === 'orders' ? 'import.result' : 'import.records_result', {
          created: result.created,
          skipped: result.skipped,
        })}
        {unforeseen.slice(0, 10).map(({ row, field, message }) => (
          <div key={`${row} ${field}`}>{`${translate('import.row')} ${row}: ${message}`}</div>
        ))}
      </Alert>
      {kind === 'drivers' && 'records' in result && result.created > 0 && (
        <SignIns drivers={result.records} />
      )}
    </>
  );
}
