import { MenuItem, TextField, type TextFieldProps } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useCities } from '../../../dataProviders/cities.ts';

interface Props extends Pick<TextFieldProps, 'sx'> {
  value: number | undefined;
  onChange: (id: number) => void;
}

/** For a page about one city. Nothing, for a user who has no second. */
export function CityPicker({ value, onChange, sx = { width: 180 } }: Props): ReactNode {
  const translate = useTranslate();
  const cities = useCities() ?? [];
  if (cities.length < 2) return null;
  return (
    <TextField
      select
      label={translate('fields.city_id')}
      value={value}
      onChange={({ target }) => onChange(Number(target.value))}
      sx={sx}
    >
      {cities.map(({ id, name }) => (
        <MenuItem key={id} value={id}>
          {name}
        </MenuItem>
      ))}
    </TextField>
  );
}
