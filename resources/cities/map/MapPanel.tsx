import { Alert, Box, Button, LinearProgress, Typography } from '@mui/material';
import { type ReactElement, useRef, useState } from 'react';
import { useLocaleState, useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { call } from '../../../dataProviders/http.ts';
import { useCityMap } from '../../../dataProviders/maps.ts';
import type { City } from '../../../domain/entities/city.ts';
import { type CityMap, LARGEST_MAP_MB } from '../../../domain/geo/maps.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { useCommand } from '../../common/commands/useCommand.ts';
import { HiddenFileInput } from '../../common/inputs/HiddenFileInput.tsx';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { Panel } from '../../common/layout/Panel.tsx';
import { MapInUse } from './MapInUse.tsx';
import { RegionDialog } from './RegionDialog.tsx';
import { type MapUpload, useMapUpload } from './useMapUpload.ts';

interface Props {
  city: City;
  map: CityMap;
  upload: MapUpload;
}

const NOT_CHANGED = { failed: 'common.update_failed', changes: ['maps'] };

/** The map that is on its way, or why the last one failed. */
function Newest({ city, map, upload }: Props): ReactElement | null {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const cancel = useCommand(
    () => call('POST /cities/{id}/map/cancel', { params: { id: city.id } }),
    NOT_CHANGED,
  );
  const button = (label: string): ReactElement | false =>
    mayI('maps', 'edit') && (
      <Button
        size="small"
        color="secondary"
        loading={cancel.isPending}
        onClick={() => {
          upload.stop();
          cancel.mutate();
        }}
      >
        {translate(label)}
      </Button>
    );
  const isBuilding = map.state === 'building';
  if (!isBuilding && !upload.isSending)
    return map.error ? (
      <Alert severity="error" action={button('ra.action.close')}>
        {map.error} {map.in_use && translate('maps.old_stays')}
      </Alert>
    ) : null;
  const stage = translate(`maps.stages.${(isBuilding && map.stage) || 'uploading'}`);
  const progress = isBuilding ? map.progress : 0;
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: '1fr auto', alignItems: 'center', gap: 1 }}>
      <Typography role="status" variant="subtitle2" component="p">
        {stage} · {progress.toLocaleString(language, { style: 'percent' })}
      </Typography>
      <div>{button('ra.action.cancel')}</div>
      <LinearProgress
        variant="determinate"
        value={100 * progress}
        aria-label={stage}
        sx={{ gridColumn: '1 / -1', height: 6, borderRadius: 3 }}
      />
      <Typography variant="body2" color="textSecondary">
        {translate('maps.meanwhile')}
      </Typography>
    </Box>
  );
}

function Actions({ city, map: { in_use }, upload }: Props): ReactElement {
  const translate = useTranslate();
  const input = useRef<HTMLInputElement>(null);
  const [dialog, setDialog] = useState<'regions' | 'remove'>();
  const params = { id: city.id };
  const refresh = useCommand(
    (region: string) => call('POST /cities/{id}/map/download', { params, body: { region } }),
    {
      failed: 'maps.not_added',
      changes: ['maps'],
    },
  );
  const region = in_use?.region;
  const close = (): void => setDialog(undefined);
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
      {region && (
        <Button variant="contained" loading={refresh.isPending} onClick={() => refresh.mutate(region.id)}>
          {translate('maps.refresh')}
        </Button>
      )}
      <Button variant={in_use ? 'outlined' : 'contained'} onClick={() => setDialog('regions')}>
        {translate(region ? 'maps.other_region' : 'maps.download')}
      </Button>
      <Button variant="outlined" onClick={() => input.current?.click()}>
        {translate(in_use && !region ? 'maps.refresh_by_file' : 'maps.upload')}
      </Button>
      <Typography variant="caption" color="textSecondary" sx={{ flex: 1 }}>
        {translate('maps.upload_help', { limit: LARGEST_MAP_MB })}
      </Typography>
      {in_use && (
        <Button color="secondary" onClick={() => setDialog('remove')}>
          {translate('maps.remove')}
        </Button>
      )}
      <HiddenFileInput ref={input} accept=".pbf" onFile={upload.send} />
      {dialog === 'regions' && <RegionDialog cityId={city.id} onClose={close} />}
      {dialog === 'remove' && (
        <CommandDialog
          {...NOT_CHANGED}
          destructive
          title="maps.remove"
          action="maps.remove"
          command={() => call('DELETE /cities/{id}/map', { params })}
          onClose={close}
        >
          <Explanation text="maps.remove_help" />
        </CommandDialog>
      )}
    </Box>
  );
}

/** A city's map as it stands, and the ways to get or change it. */
export function MapControls({ city }: { city: City }): ReactElement {
  const translate = useTranslate();
  const upload = useMapUpload(city.id);
  const query = useCityMap(city.id, upload.isSending);
  const isIdle = query.data?.state !== 'building' && !upload.isSending;
  return (
    <Loaded query={query}>
      {(map) => (
        <>
          {!map.has_router && <Alert severity="warning">{translate('errors.map_no_router')}</Alert>}
          <Newest {...{ city, map, upload }} />
          {map.in_use && <MapInUse city={city} map={map.in_use} />}
          {isIdle && mayI('maps', 'edit') && <Actions {...{ city, map, upload }} />}
          {!mayI('maps', 'edit') && !map.in_use && (
            <Alert severity="info">{translate('maps.ask_admin')}</Alert>
          )}
        </>
      )}
    </Loaded>
  );
}

export function MapPanel({ city }: { city: City }): ReactElement {
  const translate = useTranslate();
  const { data } = useCityMap(city.id);
  return (
    <Panel title={translate('maps.title')} text={translate(data?.in_use ? 'maps.in_use' : 'maps.offer')}>
      <MapControls city={city} />
    </Panel>
  );
}
