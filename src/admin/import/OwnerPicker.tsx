import { Autocomplete, TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { siteName } from '../../../resources/places/siteName.ts';

/** A site for orders, and a city for the rest. At the firm's warehouse, orders need a company too. */
interface Owner {
  id: number;
  name: string;
  city_id?: number;
  company_id?: number | null;
  company_name?: string | null;
}

interface Choice {
  /** Unset until they are known. */
  all?: Owner[];
  chosen?: Owner;
  choose: (id: number | null) => void;
}

const ALL = { pagination: { page: 1, perPage: 2000 }, sort: { field: 'name', order: 'ASC' } } as const;

/** The only one needs no choosing. With no filter, none is looked for. */
export function useOwner(
  resource: string,
  [id, choose]: [number | null, Choice['choose'], ...unknown[]],
  filter: object | false = {},
): Choice {
  const { data } = useGetList<Owner>(
    `choices/${resource}`,
    { ...ALL, filter: filter || {} },
    { enabled: filter !== false },
  );
  const all = filter ? data : undefined;
  return { all, chosen: all?.length === 1 ? all[0] : all?.find((each) => each.id === id), choose };
}

export function OwnerPicker({
  all = [],
  chosen,
  choose,
  label,
  disabled,
}: Choice & { label: string; disabled: boolean }): ReactElement {
  const translate = useTranslate();
  return (
    <Autocomplete
      options={all}
      value={chosen ?? null}
      disabled={disabled}
      getOptionLabel={siteName}
      getOptionKey={({ id }) => id}
      onChange={(_event, picked) => choose(picked?.id ?? null)}
      sx={{ flex: '1 1 260px', maxWidth: 420 }}
      renderInput={(input) => <TextField {...input} label={translate(label)} />}
    />
  );
}
