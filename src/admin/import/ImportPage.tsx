import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Alert, Autocomplete, Button, TextField } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useGetList, useStore, useTranslate } from 'react-admin';
import { useLocation } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { callRaw } from '../../../dataProviders/http.ts';
import { type ImportKind, LARGEST_FILE, MOST_ROWS, subjectOf } from '../../../domain/booking/importFile.ts';
import { saveFile } from '../../../resources/common/commands/saveFile.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { TabBar } from '../../../resources/common/layout/TabBar.tsx';
import { FileChooser } from './FileChooser.tsx';
import { ImportRuns } from './ImportRuns.tsx';
import { KINDS, listTitleOf } from './kinds.ts';
import { PasteBox } from './PasteBox.tsx';
import { Review } from './Review.tsx';

/** A site for orders, and a city for the rest. */
interface Owner {
  id: number;
  name: string;
  company_name?: string;
}

const ALL = { pagination: { page: 1, perPage: 2000 }, sort: { field: 'name', order: 'ASC' } } as const;
const nameOf = ({ name, company_name = '' }: Owner): string =>
  name.includes(company_name) ? name : `${name} · ${company_name}`;

function Import({ kind }: { kind: ImportKind }): ReactElement {
  const translate = useTranslate();
  const isOrders = kind === 'orders';
  const { data: owners = [], isSuccess } = useGetList<Owner>(
    isOrders ? 'choices/places' : 'choices/cities',
    ALL,
  );
  const [ownerId, setOwnerId] = useStore<number | null>(isOrders ? 'importSite' : 'importCity', null);
  const owner = owners.length === 1 ? owners[0] : owners.find(({ id }) => id === ownerId);
  const [chosen, setChosen] = useState<{ file: File; key: number }>();
  const [isImporting, setImporting] = useState(false);
  const template = useCommand(() => saveFile(callRaw(`GET /${kind}/import/template`, {}), `${kind}.csv`), {
    failed: 'common.export_failed',
  });
  const choose = (file: File): void => setChosen({ file, key: Date.now() });
  const listTitle = (each: ImportKind): string => translate(listTitleOf(each), { smart_count: 2 });
  const limits = {
    megabytes: LARGEST_FILE / 2 ** 20,
    rows: MOST_ROWS.toLocaleString(document.documentElement.lang),
  };
  return (
    <Page
      title={translate(isOrders ? 'import.title' : 'import.action')}
      parent={{ label: listTitle(kind), to: `/admin/${kind}` }}
      actions={
        <Button size="small" color="secondary" startIcon={<DownloadIcon />} onClick={() => template.mutate()}>
          {translate('import.template')}
        </Button>
      }
    >
      <TabBar
        open={kind}
        tabs={KINDS.filter((each) => mayI(subjectOf(each), 'create')).map((name) => ({
          name,
          label: listTitle(name),
          to: `/admin/${name}/import`,
        }))}
      />
      {(isOrders || owners.length > 1) && (
        <Autocomplete
          options={owners}
          value={owner ?? null}
          disabled={isImporting}
          getOptionLabel={nameOf}
          getOptionKey={({ id }) => id}
          onChange={(_event, picked) => setOwnerId(picked?.id ?? null)}
          sx={{ maxWidth: 420 }}
          renderInput={(input) => (
            <TextField {...input} label={translate(isOrders ? 'import.site' : 'fields.city_id')} />
          )}
        />
      )}
      {isSuccess && !owner && (
        <Alert severity="info">
          {translate(
            isOrders
              ? 'import.choose_site'
              : owners.length > 0
                ? 'import.choose_city'
                : 'resources.cities.empty',
          )}
        </Alert>
      )}
      {owner && chosen ? (
        <Review
          key={chosen.key}
          upload={{ ...chosen, kind, ownerId: owner.id }}
          onBusy={setImporting}
          onClose={() => setChosen(undefined)}
        />
      ) : (
        <FileChooser
          title={chosen?.file.name ?? translate('import.drop')}
          accept=".csv,.tsv,.txt,.xlsx"
          help={`${translate('import.formats', limits)} ${translate(`import.help.${kind}`)}`}
          onChoose={choose}
        >
          <PasteBox onChoose={choose} />
        </FileChooser>
      )}
      {owner && isOrders && <ImportRuns placeId={owner.id} />}
    </Page>
  );
}

/** One page for every kind of file. Its address says which. */
export default function ImportPage(): ReactElement {
  const { pathname } = useLocation();
  const kind = KINDS.find((each) => pathname.includes(`/${each}/`)) ?? 'orders';
  return <Import key={kind} kind={kind} />;
}
