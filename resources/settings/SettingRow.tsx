import { Box, Link, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useLocaleState, useTranslate } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { CityChoice } from '../../dataProviders/cities.ts';
import { type FieldInfo, fieldInfo } from '../../domain/entities/fields.ts';
import { SETTINGS, type SettingNode } from '../../domain/settings/index.ts';
import { FieldValue } from '../common/fields/FieldValue.tsx';
import { SettingInput } from './SettingInput.tsx';

interface Props {
  node: SettingNode;
  city: CityChoice | undefined;
}

/** A stored secret is never sent, so its input starts as this: neither a new value nor a removal. */
export const KEPT_SECRET = '';

function InheritedValue({ node, field, city }: Props & { field: FieldInfo }): ReactNode {
  const translate = useTranslate();
  const value = node.inherited_value;
  if (field.kind === 'flag') return translate(value ? 'common.yes' : 'common.no');
  if (value === null || value === '') return translate('history.empty_value');
  // In the unit of its input: a radius of 75 m would be "0 mi".
  if (field.kind === 'metres') return `${value} m`;
  return (
    <FieldValue
      resource="settings"
      field={{ name: 'value', ...field }}
      record={{ value, city_id: city?.id }}
    />
  );
}

/** Where the value comes from, and the way back to the inherited one. */
function Origin(props: Props & { field: FieldInfo }): ReactNode {
  const { code, inherited_from, inherited_value } = props.node;
  const translate = useTranslate();
  const { setValue } = useFormContext();
  const isOwn = useWatch({ name: code }) !== null;
  // An empty input already says so.
  if (!isOwn && (inherited_value ?? '') === '' && props.field.kind !== 'secret') return null;
  return (
    <Typography variant="caption" color="textSecondary" sx={{ display: 'block', overflowWrap: 'anywhere' }}>
      {isOwn && (
        <Box component="b" sx={{ color: 'text.primary' }}>
          {translate('settings.set_here')} ·{' '}
        </Box>
      )}
      {translate(`settings.from.${inherited_from}`)}: <InheritedValue {...props} />
      {isOwn && (
        <Link
          component="button"
          type="button"
          sx={{ ml: 1, font: 'inherit', verticalAlign: 'baseline' }}
          onClick={() => setValue(code, null, { shouldDirty: true, shouldValidate: true })}
        >
          {translate('settings.reset')}
        </Link>
      )}
    </Typography>
  );
}

export function SettingRow({ node, city }: Props): ReactElement {
  const translate = useTranslate();
  const [language] = useLocaleState();
  const field = fieldInfo(SETTINGS[node.code].field);
  const hasBounds = field.kind === 'integer' || field.kind === 'metres';
  const bounds = { min: field.min?.toLocaleString(language), max: field.max?.toLocaleString(language) };
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: field.kind === 'note' ? '1fr' : { sm: '1fr 320px' },
        columnGap: 4,
        py: 1.25,
        '& + &': { borderTop: 1, borderColor: 'divider' },
      }}
    >
      <Box sx={{ pt: 0.75 }}>
        <Typography variant="subtitle2" component="label" id={`${node.id}.label`} htmlFor={node.id}>
          {translate(`settings.${node.code}.label`)}
        </Typography>
        <Typography variant="body2" color="textSecondary">
          {translate(`settings.${node.code}.help`)} {hasBounds && translate('settings.bounds', bounds)}
        </Typography>
      </Box>
      <div>
        <SettingInput node={node} field={field} city={city} />
        <Origin node={node} field={field} city={city} />
      </div>
    </Box>
  );
}
