import SearchIcon from '@mui/icons-material/Search';
import { Autocomplete, Box, TextField, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { useTranslate } from 'react-admin';
import { useNavigate } from 'react-router';
import { call } from '../../../dataProviders/http.ts';
import type { SearchHit } from '../../../domain/orders/search.ts';
import { useSettled } from '../../../resources/common/inputs/useSettled.ts';
import { useIsPhone } from '../../../resources/common/layout/useIsPhone.ts';
import { StatusChip } from '../../ui/StatusChip.tsx';
import { type Found, usePagesFound } from './usePagesFound.ts';

const SHORTCUT = /Mac|iPad/.test(navigator.userAgent) ? '⌘K' : 'Ctrl K';

function useHits(typed: string): { hits: SearchHit[] | undefined; error: Error | null } {
  const q = useSettled(typed);
  const { data, error } = useQuery({
    queryKey: ['search', q],
    queryFn: () => call('GET /search', { query: { q } }),
    enabled: q !== '',
    gcTime: 0,
  });
  // Enter must never open a hit for earlier words.
  return { hits: q === typed ? data : undefined, error };
}

function Hit({ hit }: { hit: Found }): ReactElement {
  return (
    <>
      <Box sx={{ flex: 1, minWidth: 0, mr: 1 }}>
        <Typography noWrap sx={{ fontWeight: 600 }}>
          {hit.title}
        </Typography>
        <Typography noWrap variant="body2" color="textSecondary">
          {hit.detail}
        </Typography>
      </Box>
      {hit.order_status && <StatusChip status={hit.order_status} />}
    </>
  );
}

/** Finds an order, a customer, a driver, a site or a page. Ctrl-K reaches it from anywhere. */
export function SearchBox(): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const input = useRef<HTMLInputElement>(null);
  const isPhone = useIsPhone();
  const [typed, setTyped] = useState('');
  const { hits, error } = useHits(typed.trim());
  const pages = usePagesFound(typed.trim());

  useEffect(() => {
    function focusOnShortcut(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'k') return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener('keydown', focusOnShortcut);
    return () => removeEventListener('keydown', focusOnShortcut);
  }, []);

  const whyEmpty = error?.message ?? (hits ? 'search.nothing' : 'search.help');
  const groupOf = ({ resource }: SearchHit): string =>
    resource === 'users'
      ? translate('search.drivers')
      : translate(`resources.${resource}.name`, { smart_count: 2 });
  const records = hits?.map((hit) => ({ ...hit, group: groupOf(hit), path: `${hit.resource}/${hit.id}` }));
  return (
    <Autocomplete<Found>
      value={null}
      inputValue={typed}
      onInputChange={(_event, text, reason) => reason !== 'reset' && setTyped(reason === 'input' ? text : '')}
      onChange={(_event, hit) => hit && navigate(`/admin/${hit.path}`)}
      options={records ? [...records, ...pages] : []}
      filterOptions={(all) => all}
      groupBy={({ group }) => group}
      getOptionLabel={({ title }) => title}
      getOptionKey={({ path }) => path}
      renderOption={({ key, ...option }, hit) => (
        <li key={key} {...option}>
          <Hit hit={hit} />
        </li>
      )}
      loading={typed.trim() !== '' && !hits && !error}
      loadingText={translate('ra.page.loading')}
      noOptionsText={translate(whyEmpty, { _: whyEmpty })}
      autoHighlight
      openOnFocus
      blurOnSelect
      forcePopupIcon={false}
      sx={
        isPhone ? undefined : { maxWidth: 440, ml: 2, '& .MuiInputBase-root': { height: 34, fontSize: 13 } }
      }
      slotProps={{
        popper: isPhone ? { style: { width: '100vw' } } : {},
        paper: { elevation: 6 },
        listbox: { sx: { maxHeight: '70vh' } },
      }}
      renderInput={({ slotProps, ...params }) => (
        <TextField
          {...params}
          inputRef={input}
          margin="none"
          placeholder={translate('search.label')}
          slotProps={{
            htmlInput: {
              ...slotProps.htmlInput,
              'aria-label': translate('search.label'),
              'aria-keyshortcuts': 'Control+K',
              maxLength: 255,
            },
            input: {
              ...slotProps.input,
              startAdornment: <SearchIcon fontSize="small" color="secondary" />,
              endAdornment: !isPhone && <kbd>{SHORTCUT}</kbd>,
            },
          }}
        />
      )}
    />
  );
}
