import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import { Alert, Box, Button } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useStore, useTranslate } from 'react-admin';
import { useLocation } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { callRaw } from '../../../dataProviders/http.ts';
import { type ImportKind, LARGEST_FILE, MOST_ROWS, subjectOf } from '../../../domain/booking/importFile.ts';
import { MakeMissing } from '../../../resources/common/commands/MakeMissing.tsx';
import { saveFile } from '../../../resources/common/commands/saveFile.ts';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { TabBar } from '../../../resources/common/layout/TabBar.tsx';
import { FileChooser } from './FileChooser.tsx';
import { ImportRuns } from './ImportRuns.tsx';
import { KINDS, listTitleOf } from './kinds.ts';
import { OwnerPicker, useOwner } from './OwnerPicker.tsx';
import { PasteBox } from './PasteBox.tsx';
import { Review } from './Review.tsx';

function Import({ kind }: { kind: ImportKind }): ReactElement {
  const translate = useTranslate();
  const isOrders = kind === 'orders';
  const remembered = useStore<number | null>(isOrders ? 'importSite' : 'importCity', null);
  const owners = useOwner(isOrders ? 'places' : 'cities', remembered);
  const isAtFirms = owners.chosen?.company_id === null;
  // Asked afresh at each visit, as the last one's company would be billed unnoticed.
  const payer = useState<number | null>(null);
  const companies = useOwner('companies', payer, isAtFirms && { city_id: owners.chosen?.city_id });
  const owner = isAtFirms && !companies.chosen ? undefined : owners.chosen;
  const asked = isAtFirms ? 'company' : isOrders ? 'site' : 'city';
  const { all: choices } = isAtFirms ? companies : owners;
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
      {(isOrders || owners.all?.length !== 1) && (
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1.5 }}>
          <OwnerPicker
            {...owners}
            label={isOrders ? 'import.site' : 'fields.city_id'}
            disabled={isImporting}
          />
          {isAtFirms && (
            <OwnerPicker {...companies} label="orders.create.billed_company" disabled={isImporting} />
          )}
        </Box>
      )}
      {choices && !owner && (
        <Alert severity="info" action={choices.length === 0 && <MakeMissing missing={asked} isInAlert />}>
          {translate(`import.choose_${asked}`)}
        </Alert>
      )}
      {owner && chosen ? (
        <Review
          key={chosen.key}
          upload={{ ...chosen, kind, ownerId: owner.id, companyId: companies.chosen?.id }}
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
