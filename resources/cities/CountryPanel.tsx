import CloseIcon from '@mui/icons-material/Close';
import { Box, Button, Card, IconButton, ListItemButton, ListItemText, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { RecordContextProvider, useGetList, useTranslate } from 'react-admin';
import { type Country, country } from '../../domain/entities/country.ts';
import { DeleteRecordButton } from '../common/commands/DeleteRecordButton.tsx';
import { CreateForm } from '../common/forms/CreateForm.tsx';
import { FieldsForm } from '../common/forms/FieldsForm.tsx';
import { HistoryTab } from '../common/history/HistoryTab.tsx';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { ALL_COUNTRIES, useRegionDefaults } from './Inputs.tsx';

export type PanelMode = { name: 'closed' | 'view' | 'add' } | { name: 'edit'; id: number };

interface Props {
  mode: PanelMode;
  onMode: (mode: PanelMode) => void;
}

function CountryList({ countries, onMode }: { countries: Country[] } & Pick<Props, 'onMode'>): ReactElement {
  const translate = useTranslate();
  return (
    <Card>
      {countries.length === 0 && <EmptyState text={translate('resources.countries.empty')} />}
      {countries.map(({ id, name, code, time_zone, currency }) => (
        <ListItemButton key={id} divider dense onClick={() => onMode({ name: 'edit', id })}>
          <ListItemText primary={name} secondary={`${code} · ${time_zone} · ${currency}`} />
        </ListItemButton>
      ))}
      <Button size="small" sx={{ m: 1 }} onClick={() => onMode({ name: 'add' })}>
        {translate('network.add_country')}
      </Button>
    </Card>
  );
}

function Inside({ mode, onMode }: Props): ReactNode {
  const defaults = useRegionDefaults();
  const { data: countries } = useGetList<Country>('countries', ALL_COUNTRIES);
  const view = (): void => onMode({ name: 'view' });
  if (mode.name === 'add')
    return defaults && <CreateForm entity={country} defaults={defaults} onSaved={view} />;

  const open = mode.name === 'edit' && countries?.find(({ id }) => id === mode.id);
  if (!open) return countries && <CountryList countries={countries} onMode={onMode} />;
  return (
    <RecordContextProvider value={open}>
      <FieldsForm
        entity={country}
        onSaved={view}
        actions={<DeleteRecordButton entity={country} onDeleted={view} />}
      />
      <HistoryTab entity={country} />
    </RecordContextProvider>
  );
}

/** Beside the list of cities: the countries, with what each one's new cities start with. */
export function CountryPanel({ mode, onMode }: Props): ReactElement {
  const translate = useTranslate();
  const title = translate('resources.countries.name', { smart_count: mode.name === 'view' ? 2 : 1 });
  return (
    <Box component="aside" aria-label={title} sx={{ width: 340, flex: 'none', display: 'grid', gap: 1 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between' }}>
        <Typography variant="h6" component="h2">
          {title}
        </Typography>
        <IconButton
          size="small"
          aria-label={translate('ra.action.close')}
          onClick={() => onMode({ name: mode.name === 'view' ? 'closed' : 'view' })}
        >
          <CloseIcon fontSize="small" />
        </IconButton>
      </Box>
      <Inside mode={mode} onMode={onMode} />
    </Box>
  );
}
