import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Alert, Autocomplete, Button, TextField } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useGetList, useStore, useTranslate } from 'react-admin';
import { callRaw } from '../../../dataProviders/http.ts';
import { LARGEST_FILE, MOST_ROWS } from '../../../domain/booking/importFile.ts';
import { saveFile } from '../../../resources/common/commands/saveFile.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { FileChooser } from './FileChooser.tsx';
import { ImportRuns } from './ImportRuns.tsx';
import { Review } from './Review.tsx';

interface Site {
  id: number;
  name: string;
  company_name: string;
}

const ALL_SITES = { pagination: { page: 1, perPage: 2000 }, sort: { field: 'name', order: 'ASC' } } as const;
const siteName = ({ name, company_name }: Site): string =>
  name.includes(company_name) ? name : `${name} · ${company_name}`;

export default function ImportPage(): ReactElement {
  const translate = useTranslate();
  const { data: sites = [], isSuccess } = useGetList<Site>('choices/places', ALL_SITES);
  const [siteId, setSiteId] = useStore<number | null>('importSite', null);
  const site = sites.length === 1 ? sites[0] : sites.find(({ id }) => id === siteId);
  const [chosen, setChosen] = useState<{ file: File; key: number }>();
  const [isImporting, setImporting] = useState(false);
  const template = useCommand(() => saveFile(callRaw('GET /orders/import/template', {}), 'orders.csv'), {
    failed: 'common.export_failed',
  });
  return (
    <Page
      title={translate('import.title')}
      parent={{ label: translate('resources.orders.name', { smart_count: 2 }), to: '/admin/orders' }}
      actions={
        <Button size="small" color="secondary" startIcon={<DownloadIcon />} onClick={() => template.mutate()}>
          {translate('import.template')}
        </Button>
      }
    >
      <Autocomplete
        options={sites}
        value={site ?? null}
        disabled={isImporting}
        getOptionLabel={siteName}
        getOptionKey={({ id }) => id}
        onChange={(_event, picked) => setSiteId(picked?.id ?? null)}
        sx={{ maxWidth: 420 }}
        renderInput={(input) => <TextField {...input} label={translate('import.site')} />}
      />
      {isSuccess && !site && <Alert severity="info">{translate('import.choose_site')}</Alert>}
      {site && chosen ? (
        <Review
          key={chosen.key}
          upload={{ ...chosen, placeId: site.id }}
          onBusy={setImporting}
          onClose={() => setChosen(undefined)}
        />
      ) : (
        <FileChooser
          title={chosen?.file.name ?? translate('import.drop')}
          accept=".csv,.tsv,.txt,.xlsx"
          help={translate('import.formats', {
            megabytes: LARGEST_FILE / 2 ** 20,
            rows: MOST_ROWS.toLocaleString(document.documentElement.lang),
          })}
          onChoose={(file) => setChosen({ file, key: Date.now() })}
        />
      )}
      {site && <ImportRuns placeId={site.id} />}
    </Page>
  );
}
