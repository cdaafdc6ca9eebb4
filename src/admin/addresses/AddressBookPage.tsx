import { Alert, Button, Card, TextField } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import { useLocaleState, useTranslate } from 'react-admin';
import { uploadAddressList, useSuggestions } from '../../../dataProviders/addresses.ts';
import { useCities, useCity } from '../../../dataProviders/cities.ts';
import { call } from '../../../dataProviders/http.ts';
import { ADDRESS_SOURCES, type Suggestion } from '../../../domain/geo/addressBook.ts';
import { fullLineOf } from '../../../resources/addresses/AddressSearch.tsx';
import { CommandDialog } from '../../../resources/common/commands/CommandDialog.tsx';
import { DialogButton } from '../../../resources/common/commands/DialogButton.tsx';
import { Explanation } from '../../../resources/common/commands/Explanation.tsx';
import { MakeMissing } from '../../../resources/common/commands/MakeMissing.tsx';
import { useCommand } from '../../../resources/common/commands/useCommand.ts';
import { CityPicker } from '../../../resources/common/inputs/CityPicker.tsx';
import { HiddenFileInput } from '../../../resources/common/inputs/HiddenFileInput.tsx';
import { useSettled } from '../../../resources/common/inputs/useSettled.ts';
import { AwaitCities } from '../../../resources/common/layout/AwaitCities.tsx';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { Panel } from '../../../resources/common/layout/Panel.tsx';
import { PlainTable } from '../../../resources/common/lists/PlainTable.tsx';

function RemoveButton({ label, command }: { label: string; command: () => Promise<unknown> }): ReactElement {
  const dialog = (onClose: () => void): ReactElement => (
    <CommandDialog
      title={label}
      action="ra.action.delete"
      done="addresses.removed"
      failed="common.delete_failed"
      changes={['addresses']}
      command={command}
      onClose={onClose}
    >
      <Explanation text="addresses.remove_help" />
    </CommandDialog>
  );
  return <DialogButton label={label} dialog={dialog} />;
}

function Upload({ cityId, isListed }: { cityId: number; isListed: boolean }): ReactElement {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const input = useRef<HTMLInputElement>(null);
  const { mutate, data, isPending } = useCommand((file: File) => uploadAddressList(cityId, file), {
    failed: 'addresses.upload_failed',
    changes: ['addresses'],
  });
  const buttons = (
    <>
      {isListed && (
        <RemoveButton
          label="addresses.remove_list"
          command={() => call('DELETE /addresses/list', { query: { city_id: cityId } })}
        />
      )}
      <Button variant="contained" loading={isPending} onClick={() => input.current?.click()}>
        {translate('addresses.upload')}
      </Button>
    </>
  );
  return (
    <Panel title={translate('addresses.list')} text={translate('addresses.list_help')} action={buttons}>
      <HiddenFileInput ref={input} accept=".csv,.tsv,.txt,.xlsx" onFile={mutate} />
      {data && (
        <Alert severity={data.failed > 0 ? 'warning' : 'success'}>
          {translate('addresses.uploaded', {
            stored: data.stored.toLocaleString(language),
            failed: data.failed.toLocaleString(language),
          })}
          {data.errors.map(({ row, message }) => (
            <div key={row}>{`${translate('import.row')} ${row}: ${message}`}</div>
          ))}
        </Alert>
      )}
    </Panel>
  );
}

function Book({ cityId }: { cityId: number }): ReactElement {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const [text, setText] = useState('');
  const found = useSuggestions({ city_id: cityId }, useSettled(text.trim()));
  const { data: counts } = useQuery({
    queryKey: ['addresses', 'counts', cityId],
    queryFn: () => call('GET /addresses/counts', { query: { city_id: cityId } }),
  });
  const holds = ADDRESS_SOURCES.map(
    (source) =>
      `${translate(`addresses.sources.${source}`)}: ${(counts?.[source] ?? 0).toLocaleString(language)}`,
  );
  const rowOf = ({ id, ...entry }: Suggestion): ReactNode[] => [
    fullLineOf(entry),
    translate(`addresses.sources.${entry.source}`),
    `${entry.location.lat}, ${entry.location.lng}`,
    id && (
      <RemoveButton
        key={id}
        label="ra.action.delete"
        command={() => call('DELETE /addresses/{id}', { params: { id } })}
      />
    ),
  ];
  return (
    <>
      <Upload cityId={cityId} isListed={Boolean(counts?.listed)} />
      <Panel title={translate('addresses.on_record')} text={counts && holds.join(' · ')}>
        <TextField
          label={translate('addresses.find')}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        {found?.length === 0 && <EmptyState text={translate('addresses.warnings.address_not_found')} />}
        {found?.[0] && (
          <PlainTable
            headings={['addresses.address', 'addresses.source', 'fields.location', 'orders.actions']}
            rows={found.map(rowOf)}
            numericFrom={3}
          />
        )}
      </Panel>
    </>
  );
}

export default function AddressBookPage(): ReactElement {
  const translate = useTranslate();
  const cities = useCities();
  const [cityId, setCityId] = useState<number>();
  const city = useCity(cityId);
  return (
    <Page title={translate('addresses.title')}>
      <CityPicker value={city?.id} onChange={setCityId} />
      <AwaitCities>{city && <Book key={city.id} cityId={city.id} />}</AwaitCities>
      {cities?.length === 0 && (
        <Card>
          <EmptyState text={translate('addresses.no_city')} action={<MakeMissing missing="city" />} />
        </Card>
      )}
    </Page>
  );
}
