import { FormControlLabel, Switch } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { Place } from '../../domain/entities/place.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { useShowSaved } from '../common/forms/useShowSaved.ts';

/** Turns one of a site's features on or off, at once. */
export function SiteSwitch({
  site,
  name,
}: {
  site: Place;
  name: 'qr_codes' | 'custom_settings';
}): ReactElement {
  const translate = useTranslate();
  const showSaved = useShowSaved('places');
  const { mutate, isPending } = useCommand(
    async (isOn: boolean) =>
      showSaved(
        await call(`GET /places/{id}/${isOn ? 'enable' : 'disable'}_${name}`, { params: { id: site.id } }),
      ),
    {
      failed: site.warehouse ? 'resources.warehouses.update_failed' : 'resources.places.update_failed',
      changes: ['object_settings'],
    },
  );
  const input = { 'aria-label': translate(`fields.${name}`), role: 'switch' };
  return (
    <FormControlLabel
      labelPlacement="start"
      label={translate(site[name] ? 'network.on' : 'network.off')}
      control={
        <Switch
          checked={site[name]}
          disabled={isPending}
          onChange={(_event, isOn) => mutate(isOn)}
          slotProps={{ input }}
        />
      }
    />
  );
}
