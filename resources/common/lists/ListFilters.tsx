import FilterIcon from '@mui/icons-material/FilterList';
import { Badge, Box, IconButton } from '@mui/material';
import { type ReactElement, useState } from 'react';
import {
  BooleanInput,
  FilterForm,
  SearchInput,
  SelectInput,
  TextInput,
  useListContext,
  useTranslate,
} from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { useFeatures } from '../../../dataProviders/features.ts';
import type { Entity, Field } from '../../../domain/entities/entity.ts';
import { isArchivable } from '../../../domain/entities/entity.ts';
import { DateInput } from '../dates/DateInput.tsx';
import { fieldNamed } from '../fields/fieldNamed.ts';
import { useLabels } from '../fields/labels.ts';
import { CodeInput } from '../inputs/CodeInput.tsx';
import { PickInput } from '../inputs/PickInput.tsx';
import { useIsPhone } from '../layout/useIsPhone.ts';

/** `source` and `alwaysOn` are read by react-admin's form. */
function FieldFilter({
  resource,
  field,
}: {
  resource: string;
  field: Field;
  source: string;
  alwaysOn: true;
}): ReactElement {
  const labels = useLabels(resource);
  const translate = useTranslate();
  const input = { source: field.name, label: labels.field(field.name), helperText: false } as const;
  if (field.target) return <PickInput {...input} target={field.target} isAlwaysShown />;
  if (field.name === 'day') return <DateInput {...input} />;
  if (field.codes) return <CodeInput {...input} codes={field.codes} />;
  if (field.kind === 'line') return <TextInput {...input} />;

  const choices = field.choices?.map((id) => ({ id, name: labels.choice(id) })) ?? [
    { id: true, name: translate('common.yes') },
    { id: false, name: translate('common.no') },
  ];
  return <SelectInput {...input} choices={choices} translateChoice={false} />;
}

/** Lists the archived records in place of those in use. */
function ArchiveFilter({ source }: { source: string; alwaysOn: true }): ReactElement {
  return (
    <BooleanInput
      source={source}
      label="fields.archived_at"
      helperText={false}
      format={Boolean}
      parse={(isOn) => isOn || ''}
      sx={{ ml: 1, mb: 0.5 }}
    />
  );
}

/** On a phone the filters wait behind a button, which counts those that are set. */
function Folded({ children }: { children: ReactElement }): ReactElement {
  const translate = useTranslate();
  const [isOpen, setOpen] = useState(false);
  const count = Object.keys(useListContext().filterValues ?? {}).filter((name) => name !== 'q').length;
  return (
    <Box
      sx={{
        position: 'relative',
        '& form': { minHeight: 0, p: 0, gap: '0 8px' },
        '& .RaFilterFormInput-spacer': { display: 'none' },
        '& .filter-field': { flex: '1 1 40%', minWidth: 0, display: isOpen ? 'flex' : 'none' },
        '& .filter-field[data-source=q]': { display: 'flex', flex: '1 0 100%', pr: 6.5 },
      }}
    >
      {children}
      <IconButton
        aria-label={translate('map.filters')}
        aria-expanded={isOpen}
        color={isOpen ? 'primary' : 'default'}
        onClick={() => setOpen(!isOpen)}
        sx={{ position: 'absolute', top: 8, right: 0 }}
      >
        <Badge badgeContent={count} color="primary">
          <FilterIcon />
        </Badge>
      </IconButton>
    </Box>
  );
}

/** The search box and the entity's filters, all kept in the URL. */
export function ListFilters({
  entity,
  names = entity.filters,
}: {
  entity: Entity;
  names?: readonly string[];
}): ReactElement {
  const translate = useTranslate();
  const isPhone = useIsPhone();
  const { uses } = useFeatures();
  const { filterValues = {} } = useListContext();
  const fields = names
    .map((name) => fieldNamed(entity, name))
    .filter(({ target }) => !target || mayI(target, 'pick'))
    .filter(({ name, target }) => name in filterValues || uses(name === 'warehouse' ? 'warehouses' : target));
  const filters = [
    <SearchInput
      key="q"
      source="q"
      alwaysOn
      slotProps={{ htmlInput: { 'aria-label': translate('ra.action.search') } }}
    />,
    ...fields.map((field) => (
      <FieldFilter key={field.name} resource={entity.name} field={field} source={field.name} alwaysOn />
    )),
    ...(isArchivable(entity) && mayI(entity.name, 'delete')
      ? [<ArchiveFilter key="archived" source="archived" alwaysOn />]
      : []),
  ];
  if (isPhone && filters.length > 1)
    return (
      <Folded>
        <FilterForm filters={filters} />
      </Folded>
    );
  return (
    <Box
      sx={{
        '& form': { minHeight: 0, p: 0, gap: 1, flexGrow: 1 },
        '& .filter-field': { flex: '1 1 160px', maxWidth: isPhone ? 'none' : 190 },
        '& .RaFilterFormInput-spacer': { display: 'none' },
      }}
    >
      <FilterForm filters={filters} />
    </Box>
  );
}
