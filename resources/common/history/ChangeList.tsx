import ArrowIcon from '@mui/icons-material/East';
import { Box, Typography } from '@mui/material';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { type Entity, type Field, fieldsOf } from '../../../domain/entities/entity.ts';
import { fieldInfo, visitSeconds, volume } from '../../../domain/entities/fields.ts';
import type { Changes } from '../../../domain/platform/history.ts';
import { SETTINGS, type SettingCode } from '../../../domain/settings/index.ts';
import { FieldValue } from '../fields/FieldValue.tsx';
import { useLabels } from '../fields/labels.ts';

/** An order's log also has changes to its visits and parcels. */
const OF_PARTS = fieldsOf({ service_seconds: visitSeconds(), volume: volume() });

const isEmpty = (value: unknown): boolean => value === null || (Array.isArray(value) && value.length === 0);

function Value({ resource, field, value }: { resource: string; field: Field; value: unknown }): ReactNode {
  const translate = useTranslate();
  const city_id = useRecordContext()?.city_id;
  if (isEmpty(value)) return <i>{translate('history.empty_value')}</i>;
  if (field.kind === 'flag') return translate(value ? 'common.yes' : 'common.no');
  return <FieldValue resource={resource} field={field} record={{ city_id, [field.name]: value }} />;
}

interface Props {
  /** With none, the changes are the firm's own settings. */
  entity?: Entity;
  changes: Changes;
  /** For a new record, which had no values before. */
  afterOnly?: boolean;
}

/** Each changed field, with its value before and after. */
export function ChangeList({ entity, changes, afterOnly }: Props): ReactElement {
  const translate = useTranslate();
  const resource = entity?.name ?? 'settings';
  const labels = useLabels(resource);
  const declared = fieldsOf({ ...entity?.writable, ...entity?.readOnly });

  function describe(name: string): { label: string; field: Field } {
    const code = name.replace(/^settings\./, '');
    const setting = code === name ? undefined : SETTINGS[code as SettingCode];
    if (setting)
      return { label: translate(`settings.${code}.label`), field: { name, ...fieldInfo(setting.field) } };
    const field = [...declared, ...OF_PARTS].find((each) => each.name === name) ?? {
      name,
      kind: 'line',
      required: false,
    };
    return { label: labels.field(name), field };
  }

  // The store keeps a change's keys in an order of its own.
  const placeOf = (name: string): number => declared.findIndex((field) => field.name === name);
  const shown = Object.entries(changes)
    .filter(([, { after }]) => !(afterOnly && isEmpty(after)))
    .sort(([a], [b]) => placeOf(a) - placeOf(b));
  return (
    <Box
      component="dl"
      sx={{ m: 0, display: 'grid', gridTemplateColumns: 'min(190px, 40%) 1fr', gap: '2px 12px' }}
    >
      {shown.map(([name, { before, after }]) => {
        const { label, field } = describe(name);
        return (
          <Fragment key={name}>
            <Typography component="dt" variant="body2" color="textSecondary">
              {label}
            </Typography>
            <Typography component="dd" variant="body2" sx={{ m: 0, overflowWrap: 'anywhere' }}>
              {!afterOnly && (
                <>
                  <Box component="del" sx={{ color: 'text.secondary', textDecoration: 'none' }}>
                    <Value resource={resource} field={field} value={before} />
                  </Box>
                  <ArrowIcon color="secondary" sx={{ fontSize: 13, mx: 1, verticalAlign: -2 }} />
                </>
              )}
              <Box component="ins" sx={{ textDecoration: 'none', fontWeight: 550 }}>
                <Value resource={resource} field={field} value={after} />
              </Box>
            </Typography>
          </Fragment>
        );
      })}
    </Box>
  );
}
