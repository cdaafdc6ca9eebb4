import PublicIcon from '@mui/icons-material/PublicOutlined';
import { Button } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { lazy, Suspense, useState } from 'react';
import { type ResourceProps, useTranslate, WithRecord } from 'react-admin';
import { city } from '../../domain/entities/city.ts';
import { wayPoint } from '../../domain/entities/wayPoint.ts';
import { FieldsForm } from '../common/forms/FieldsForm.tsx';
import { RecordCreate, RecordEdit } from '../common/forms/RecordForm.tsx';
import type { PageTab } from '../common/layout/PageTabs.tsx';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { RecordList } from '../common/lists/RecordList.tsx';
import { resourceOf } from '../common/resource/resourceOf.tsx';
import { SettingsTab } from '../settings/SettingsTab.tsx';
import { CountryPanel, type PanelMode } from './CountryPanel.tsx';
import { CityInputs, useRegionDefaults } from './Inputs.tsx';
import { AreasTab, CityInfo } from './tabs.tsx';

function CityList(): ReactElement {
  const translate = useTranslate();
  const [mode, setMode] = useState<PanelMode>({ name: 'closed' });
  const isOpen = mode.name !== 'closed';
  const toggle = (
    <Button
      size="small"
      color="secondary"
      startIcon={<PublicIcon />}
      aria-expanded={isOpen}
      onClick={() => setMode({ name: isOpen ? 'closed' : 'view' })}
    >
      {translate('resources.countries.name', { smart_count: 2 })}
    </Button>
  );
  return (
    <RecordList
      entity={city}
      actions={toggle}
      aside={isOpen && <CountryPanel mode={mode} onMode={setMode} />}
    />
  );
}

function CityCreate(): ReactNode {
  const defaults = useRegionDefaults();
  return (
    defaults && (
      <RecordCreate entity={city} defaults={defaults}>
        <CityInputs />
      </RecordCreate>
    )
  );
}

const MapTab = lazy(() => import('./map/MapTab.tsx'));

const tabs: PageTab[] = [
  {
    name: 'map',
    content: (
      <Suspense>
        <MapTab />
      </Suspense>
    ),
  },
  { name: 'areas', content: <AreasTab /> },
  {
    name: 'way_points',
    feature: 'way_points',
    label: 'resources.way_points.name',
    content: <WithRecord render={({ id }) => <EmbeddedList entity={wayPoint} filter={{ city_id: id }} />} />,
  },
  { name: 'settings', content: <SettingsTab level="city" /> },
  { name: 'edit', label: 'ra.action.edit', content: <FieldsForm entity={city} /> },
];

export const cities: ResourceProps = {
  ...resourceOf(city),
  list: <CityList />,
  create: <CityCreate />,
  edit: <RecordEdit entity={city} info={<CityInfo />} tabs={tabs} />,
};
