import Fell from '@mui/icons-material/WarningAmberOutlined';
import { Box, ButtonBase, Chip, Dialog, Tooltip } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { DataTable, useTranslate } from 'react-admin';
import { usePicture } from '../../dataProviders/pictures.ts';
import { type VehicleCheck, vehicleCheck } from '../../domain/firm/vehicles.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useObjectUrl } from '../../src/ui/useObjectUrl.ts';
import { NotLoaded } from '../common/layout/Loaded.tsx';
import { EmbeddedList } from '../common/lists/EmbeddedList.tsx';
import { FieldColumn } from '../common/lists/RecordTable.tsx';

type Props = { check: VehicleCheck };

const IN_A_ROW = { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.5 };
const THUMBNAIL = { width: 48, height: 48, borderRadius: 1, objectFit: 'cover', bgcolor: 'action.hover' };

function CheckPicture({ id, picture_id }: { id: number; picture_id: number }): ReactElement {
  const name = useTranslate()('vehicles.picture');
  const [isOpen, setOpen] = useState(false);
  const { data, error } = usePicture('GET /vehicle_checks/{id}/pictures/{picture_id}', {
    params: { id, picture_id },
  });
  const url = useObjectUrl(data);
  return (
    <>
      <ButtonBase focusRipple aria-label={name} onClick={() => setOpen(true)}>
        {url ? <Box component="img" src={url} alt="" sx={THUMBNAIL} /> : <Box sx={THUMBNAIL} />}
      </ButtonBase>
      <Dialog
        open={isOpen}
        onClose={() => setOpen(false)}
        maxWidth="lg"
        slotProps={{ paper: { 'aria-label': name } }}
      >
        {url ? (
          <Box
            component="img"
            src={url}
            alt={name}
            sx={{ maxWidth: '100%', maxHeight: '85vh', objectFit: 'contain' }}
          />
        ) : (
          <NotLoaded error={error} />
        )}
      </Dialog>
    </>
  );
}

function Result({ check: { faults, unsafe } }: Props): ReactNode {
  const translate = useTranslate();
  if (faults.length === 0 && !unsafe) return translate('vehicles.all_ok');
  return (
    <Box sx={IN_A_ROW}>
      {unsafe && <Chip size="small" color="error" label={translate('fields.unsafe')} />}
      {faults.map((item) => (
        <Chip
          key={item}
          size="small"
          variant="outlined"
          color="warning"
          label={translate(`checks.items.${item}`)}
        />
      ))}
    </Box>
  );
}

function Reading({ check: { odometer, odometer_fell } }: Props): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  if (odometer === null) return null;
  return (
    <Box sx={{ ...IN_A_ROW, flexWrap: 'nowrap', justifyContent: 'end', whiteSpace: 'nowrap' }}>
      {odometer_fell && (
        <Tooltip title={translate('fields.odometer_fell')}>
          <Fell fontSize="small" color="warning" />
        </Tooltip>
      )}
      {format.distance(odometer)}
    </Box>
  );
}

export function ChecksTab({ vehicleId }: { vehicleId: number }): ReactElement {
  return (
    <EmbeddedList
      entity={vehicleCheck}
      filter={{ vehicle_id: vehicleId }}
      sort={{ field: 'checked_at', order: 'DESC' }}
      actions={null}
      rowClick={false}
    >
      <FieldColumn entity={vehicleCheck} name="checked_at" />
      <FieldColumn entity={vehicleCheck} name="user_id" />
      <DataTable.Col<VehicleCheck>
        source="unsafe"
        label="fields.faults"
        render={(check) => <Result check={check} />}
      />
      <DataTable.Col<VehicleCheck>
        source="odometer"
        label="fields.odometer"
        align="right"
        render={(check) => <Reading check={check} />}
      />
      <FieldColumn entity={vehicleCheck} name="note" />
      <DataTable.Col<VehicleCheck>
        label="fields.picture_ids"
        render={({ id, picture_ids }) => (
          <Box sx={IN_A_ROW}>
            {picture_ids.map((each) => (
              <CheckPicture key={each} id={id} picture_id={each} />
            ))}
          </Box>
        )}
      />
    </EmbeddedList>
  );
}
