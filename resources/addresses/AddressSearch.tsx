import { Autocomplete, Box, TextField, type TextFieldProps, Typography } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { type AddressBookScope, useSuggestions } from '../../dataProviders/addresses.ts';
import type { Suggestion } from '../../domain/geo/addressBook.ts';
import { useSettled } from '../common/inputs/useSettled.ts';

interface Props {
  scope: AddressBookScope;
  text: string;
  /** Searched for before the text, such as a house number typed in another field. */
  prefix?: string;
  onText: (text: string) => void;
  onChoose: (suggestion: Suggestion) => void;
  field: TextFieldProps;
}

export const lineOf = ({
  address_line_1,
  postal_code,
}: Pick<Suggestion, 'address_line_1' | 'postal_code'>): string =>
  [address_line_1, postal_code].filter(Boolean).join(', ');

/** With its town, which tells namesakes apart. */
export const fullLineOf = ({ address_line_1, locality, postal_code }: Suggestion): string =>
  [address_line_1, locality, postal_code].filter(Boolean).join(', ');

const WIDE_ENOUGH = { popper: { placement: 'bottom-start', sx: { minWidth: 'min(420px, 90vw)' } } } as const;

/** A text field that offers addresses as one types. Whatever is typed stands until one is chosen. */
export function AddressSearch({ scope, text, prefix = '', onText, onChoose, field }: Props): ReactElement {
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(false);
  const wanted = useSettled(isOpen && text.trim() ? `${prefix} ${text}`.trim() : '');
  const suggestions = useSuggestions(scope, wanted) ?? [];
  return (
    <Autocomplete
      freeSolo
      openOnFocus
      disableClearable
      fullWidth
      value=""
      inputValue={text}
      options={suggestions}
      filterOptions={(all) => all}
      getOptionLabel={(option) => (typeof option === 'string' ? option : lineOf(option))}
      onOpen={() => setOpen(true)}
      onClose={() => setOpen(false)}
      // With no list on show, Escape belongs to the dialog.
      open={isOpen && suggestions.length > 0}
      onInputChange={(_event, typed, reason) => reason === 'input' && onText(typed)}
      onChange={(_event, chosen) => typeof chosen !== 'string' && onChoose(chosen)}
      onBlur={() => setOpen(false)}
      slotProps={WIDE_ENOUGH}
      getOptionKey={(option) => JSON.stringify(option)}
      renderOption={({ key, ...props }, option) => (
        <li key={key} {...props}>
          <Box sx={{ flex: 1, mr: 2 }}>{fullLineOf(option)}</Box>
          <Typography variant="caption" color="textSecondary" noWrap>
            {translate(`addresses.sources.${option.source}`)}
          </Typography>
        </li>
      )}
      renderInput={(params) => <TextField {...params} {...field} />}
    />
  );
}
