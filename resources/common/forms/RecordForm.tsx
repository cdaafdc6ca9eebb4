import { Chip } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import {
  RecordContextProvider,
  useGetOne,
  useGetResourceLabel,
  useResourceContext,
  useResourceDefinition,
  useTranslate,
} from 'react-admin';
import { Navigate, useLocation, useNavigate, useParams } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { type Entity, titleOf } from '../../../domain/entities/entity.ts';
import { DeleteRecordButton } from '../commands/DeleteRecordButton.tsx';
import { RestoreButton } from '../commands/RestoreButton.tsx';
import { HistoryTab } from '../history/HistoryTab.tsx';
import { NotLoaded } from '../layout/Loaded.tsx';
import { Page } from '../layout/Page.tsx';
import { type PageTab, PageTabs } from '../layout/PageTabs.tsx';
import type { CreateState } from '../lists/AddButton.tsx';
import { CreateForm } from './CreateForm.tsx';
import { FieldsForm } from './FieldsForm.tsx';

const DENIED = <Navigate to="/admin/access-denied" replace />;

interface Props {
  entity: Entity;
  /** Inputs, in place of the declared ones. */
  children?: ReactNode;
}

/** The list of the resource that the page is in, which may be a narrower one than the entity's. */
function useParent(entity: Entity): { label: string; to: string } {
  const resource = useResourceContext() ?? entity.name;
  const { label = `resources.${resource}.name` } = useResourceDefinition({ resource }).options ?? {};
  return { label: useTranslate()(label, { smart_count: 2 }), to: `/admin/${resource}` };
}

interface CreateProps extends Props {
  defaults?: Record<string, unknown>;
}

/** Goes on to the new record's page, unless the link that led here has a `CreateState`. */
export function RecordCreate({ entity, defaults, children }: CreateProps): ReactElement {
  const parent = useParent(entity);
  const translate = useTranslate();
  const navigate = useNavigate();
  const state: CreateState = useLocation().state ?? {};
  if (!mayI(entity.name, 'create')) return DENIED;
  return (
    <Page parent={parent} title={translate('common.new_record')}>
      <CreateForm
        entity={entity}
        defaults={{ ...defaults, ...state.defaults }}
        onSaved={({ id }) => navigate(state.back ?? `${parent.to}/${id}`, { replace: true })}
      >
        {children}
      </CreateForm>
    </Page>
  );
}

interface EditProps extends Props {
  /** The tabs between Info and History. Each finds the record with `useRecordContext`. */
  tabs?: readonly PageTab[];
  /** In place of the form, as the Info tab. */
  info?: ReactNode;
  badge?: ReactNode;
  actions?: ReactNode;
}

/** The page of the record whose id is in the URL. */
export function RecordEdit({ entity, tabs = [], info, badge, actions, children }: EditProps): ReactElement {
  const translate = useTranslate();
  const name = useGetResourceLabel()(entity.name, 1);
  const parent = useParent(entity);
  const { id } = useParams();
  const { data: record, error } = useGetOne(entity.name, { id }, { meta: { tables: [entity.name] } });
  const [isDeleted, setDeleted] = useState(false);
  if (!mayI(entity.name, 'edit')) return DENIED;
  if (isDeleted) return <Navigate to={parent.to} replace />;
  if (!record && !error) return <NotLoaded />;
  if (!record) {
    return (
      <Page parent={parent} title={name}>
        <NotLoaded error={error} />
      </Page>
    );
  }

  const current = [
    { name: 'info', content: info ?? <FieldsForm entity={entity}>{children}</FieldsForm> },
    ...tabs,
  ];
  const history = { name: 'history', content: <HistoryTab entity={entity} /> };
  const isArchived = record.archived_at !== null;
  return (
    <RecordContextProvider value={record}>
      <Page
        parent={parent}
        title={titleOf(entity, record) || name}
        badge={isArchived ? <Chip size="small" label={translate('fields.archived_at')} /> : badge}
        actions={
          isArchived ? (
            <RestoreButton entity={entity} id={record.id} />
          ) : (
            <>
              {actions}
              <DeleteRecordButton entity={entity} onDeleted={() => setDeleted(true)} />
            </>
          )
        }
      >
        <PageTabs
          tabs={isArchived ? [history, ...tabs.filter(({ isPast }) => isPast)] : [...current, history]}
        />
      </Page>
    </RecordContextProvider>
  );
}
