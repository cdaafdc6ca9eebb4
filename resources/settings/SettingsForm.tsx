import { Typography } from '@mui/material';
import { Fragment, type ReactElement, type ReactNode, useMemo, useRef, useState } from 'react';
import { Form, RecordContextProvider, useNotify, useRecordContext, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useCity } from '../../dataProviders/cities.ts';
import { errorBodyOf } from '../../dataProviders/http.ts';
import { saveSettings, useSettingNodes } from '../../dataProviders/settings.ts';
import { fieldInfo } from '../../domain/entities/fields.ts';
import { type Changes, HIDDEN } from '../../domain/platform/history.ts';
import { OWNER_ENTITIES, type SettingOwner } from '../../domain/settings/definition.ts';
import { SETTING_GROUPS, SETTINGS, type SettingNode } from '../../domain/settings/index.ts';
import { messageOf } from '../common/commands/useCause.ts';
import { FollowUntouched } from '../common/forms/FollowUntouched.tsx';
import { FormCard } from '../common/forms/FormCard.tsx';
import { fieldErrors } from '../common/forms/fieldErrors.ts';
import { StaleAlert } from '../common/forms/StaleAlert.tsx';
import { NotLoaded } from '../common/layout/Loaded.tsx';
import { KEPT_SECRET, SettingRow } from './SettingRow.tsx';

interface Props {
  owner: SettingOwner;
  /** Whose currency the amounts are in. */
  cityId?: number;
  /** With none, every group is shown under its heading. */
  group?: string;
  /** Shows the inherited values, and lets none be changed. */
  disabled?: boolean;
}

const KEEP_TYPED = { keepDirtyValues: true };

function ownValue({ code, own, value }: SettingNode): unknown {
  if (!own) return null;
  return fieldInfo(SETTINGS[code].field).kind === 'secret' ? KEPT_SECRET : value;
}

function differences(before: readonly SettingNode[], after: readonly SettingNode[]): Changes {
  const changes: Changes = {};
  const shown = ({ own, value }: SettingNode): unknown => (own ? (value ?? HIDDEN) : value);
  for (const node of after) {
    const old = before.find(({ code }) => code === node.code);
    if (old && old.version !== node.version)
      changes[`settings.${node.code}`] = { before: shown(old), after: shown(node) };
  }
  return changes;
}

/** The settings that one owner may hold, built from their definitions. */
export function SettingsForm({ owner, cityId, group, disabled }: Props): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  const city = useCity(cityId);
  const ownerRecord = useRecordContext();
  const { data: nodes, error, refetch } = useSettingNodes(owner);
  const seen = useRef<SettingNode[]>([]);
  const [failure, setFailure] = useState<ReactNode>();
  // Each round is a fresh form, so a secret that was typed does not stay on the page.
  const [round, setRound] = useState(0);
  const stored = useMemo(
    () => Object.fromEntries((nodes ?? []).map((node) => [node.code, ownValue(node)])),
    [nodes],
  );
  if (!nodes) return <NotLoaded error={error} />;

  function startAfresh(): void {
    setFailure(undefined);
    // After the stored values have reached this component, which react-query tells on its next turn.
    setTimeout(() => setRound((last) => last + 1));
  }

  async function showTheirChanges(): Promise<undefined> {
    const { data: current = seen.current } = await refetch();
    setFailure(
      <RecordContextProvider value={ownerRecord}>
        <StaleAlert
          entity={owner.level === 'global' ? undefined : OWNER_ENTITIES[owner.level]}
          changes={differences(seen.current, current)}
          onDiscard={startAfresh}
        />
      </RecordContextProvider>,
    );
    seen.current = current;
  }

  async function save(values: FieldValues): Promise<Record<string, string> | undefined> {
    const changed = Object.entries(values).filter(([code, value]) => value !== stored[code]);
    try {
      await saveSettings(owner, Object.fromEntries(changed), seen.current);
    } catch (error) {
      if (errorBodyOf(error).code === 'stale') return showTheirChanges();
      const faults = fieldErrors(error, values);
      const named = Object.entries(faults).map(
        ([code, why]) => `${translate(`settings.${code}.label`)}: ${why}`,
      );
      const cause = named.join('; ') || messageOf(error, translate);
      setFailure(translate('common.failed_because', { what: translate('common.update_failed'), cause }));
      return faults;
    }
    notify('common.saved', { type: 'success' });
    startAfresh();
  }

  const groups = Object.entries(SETTING_GROUPS)
    .map(([name, definitions]) => ({ name, rows: nodes.filter(({ code }) => code in definitions) }))
    .filter(({ name, rows }) => rows.length > 0 && name === (group ?? name));
  return (
    <RecordContextProvider value={undefined}>
      <Form
        key={round}
        resource="settings"
        defaultValues={stored}
        resetOptions={KEEP_TYPED}
        onSubmit={save}
        disabled={disabled}
        noValidate
      >
        <FollowUntouched seen={seen} stored={nodes} />
        <FormCard alert={failure}>
          {groups.map(({ name, rows }, index) => (
            <Fragment key={name}>
              {!group && (
                <Typography variant="h6" component="h2" sx={{ mt: index && 2 }}>
                  {translate(`settings.groups.${name}`)}
                </Typography>
              )}
              {rows.map((node) => (
                <SettingRow key={node.code} node={node} city={city} />
              ))}
            </Fragment>
          ))}
        </FormCard>
      </Form>
    </RecordContextProvider>
  );
}
