import { Button } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { Place } from '../../domain/entities/place.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { SettingsTab } from '../settings/SettingsTab.tsx';
import { SiteSwitch } from './SiteSwitch.tsx';

export function CustomSettingsTab(): ReactNode {
  const translate = useTranslate();
  const site = useRecordContext<Place>();
  if (!site) return null;
  return (
    <>
      <Panel
        title={translate('fields.custom_settings')}
        text={translate('network.custom_settings_help')}
        action={<SiteSwitch site={site} name="custom_settings" />}
      />
      <SettingsTab key={String(site.custom_settings)} level="place" disabled={!site.custom_settings} />
    </>
  );
}

export function WarehouseTab(): ReactNode {
  const translate = useTranslate();
  const site = useRecordContext<Place>();
  const [isAsking, setAsking] = useState(false);
  if (!site) return null;

  const convert = site.warehouse ? 'network.to_site' : 'network.to_warehouse';
  const button = (
    <Button variant={site.warehouse ? 'outlined' : 'contained'} size="small" onClick={() => setAsking(true)}>
      {translate(convert)}
    </Button>
  );
  return (
    <>
      <Panel
        title={translate(site.warehouse ? 'network.is_warehouse' : 'network.is_site')}
        text={translate('network.warehouse_help')}
        action={site.company_id && button}
      />
      {isAsking && (
        <CommandDialog
          title="common.confirm_title"
          action={convert}
          command={() =>
            call('PUT /places/{id}', {
              params: { id: site.id },
              body: { place: { warehouse: !site.warehouse } },
            })
          }
          failed={
            site.warehouse ? 'resources.warehouses.update_failed' : 'resources.warehouses.create_failed'
          }
          done="common.saved"
          changes={['places', 'choices/places']}
          onClose={() => setAsking(false)}
        >
          {translate('network.convert_warning')}
        </CommandDialog>
      )}
    </>
  );
}
