import { Alert, Box, Button, LinearProgress, Typography } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { useTranslate } from 'react-admin';
import { useCities } from '../../../../dataProviders/cities.ts';
import { call } from '../../../../dataProviders/http.ts';
import { LARGEST_BANK_FILE, MOST_BANK_ROWS } from '../../../../domain/billing/bankFile.ts';
import type { BankChoices } from '../../../../domain/billing/bankLines.ts';
import { messageOf } from '../../../../resources/common/commands/useCause.ts';
import { CityPicker } from '../../../../resources/common/inputs/CityPicker.tsx';
import { FileChooser } from '../../import/FileChooser.tsx';
import { BankLines } from './BankLines.tsx';
import { HowRead } from './HowRead.tsx';

function OpenFile({ file, onClose }: { file: File; onClose: () => void }): ReactElement {
  const translate = useTranslate();
  const cities = useCities() ?? [];
  const [choices, setChoices] = useState<BankChoices>({});
  const choose = (more: BankChoices): void => setChoices({ ...choices, ...more });
  const city_id = choices.city_id ?? cities[0]?.id;
  const query = { ...choices, city_id };
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['bank_file', file.name, query],
    queryFn: ({ signal }) => call('POST /bank_files/preview', { query }, { body: file, signal }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    retry: false,
    gcTime: 0,
  });
  return (
    <>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5 }}>
        <Typography variant="h6" component="h2" sx={{ overflowWrap: 'anywhere', mr: 'auto' }}>
          {file.name}
        </Typography>
        <CityPicker value={city_id} onChange={(id) => choose({ city_id: id })} />
        <Button color="secondary" onClick={onClose}>
          {translate('bank.another')}
        </Button>
      </Box>
      {error && <Alert severity="error">{messageOf(error, translate)}</Alert>}
      {!data && !error && <LinearProgress aria-label={translate('ra.page.loading')} />}
      {data && <HowRead file={data} onChoose={choose} />}
      {data && !data.question && (
        <BankLines file={data} isStale={isFetching || Boolean(error)} onRecorded={refetch} />
      )}
    </>
  );
}

/** The file stays in the browser, and is read again after each change. */
export function BankFileTab(): ReactElement {
  const translate = useTranslate();
  const [file, setFile] = useState<File>();
  if (file) return <OpenFile file={file} onClose={() => setFile(undefined)} />;
  return (
    <FileChooser
      title={translate('bank.drop')}
      accept=".csv,.tsv,.txt"
      help={translate('bank.formats', {
        megabytes: LARGEST_BANK_FILE / 2 ** 20,
        rows: MOST_BANK_ROWS.toLocaleString(document.documentElement.lang),
      })}
      onChoose={setFile}
    />
  );
}
