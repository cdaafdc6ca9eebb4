import { Alert, LinearProgress, Typography } from '@mui/material';
import { Fragment, type ReactElement, useMemo, useState } from 'react';
import { Form, RecordContextProvider, useNotify, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useCity } from '../../dataProviders/cities.ts';
import { saveSettings, useSettingNodes } from '../../dataProviders/settings.ts';
import { fieldInfo } from '../../domain/entities/fields.ts';
import type { SettingOwner } from '../../domain/settings/definition.ts';
import { SETTING_GROUPS, SETTINGS, type SettingNode } from '../../domain/settings/index.ts';
import { FormCard } from '../common/FormCard.tsx';
import { fieldErrors } from '../common/fieldErrors.ts';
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

/** The settings that one owner may hold, built from their definitions. */
export function SettingsForm({ owner, cityId, group, disabled }: Props): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  const city = useCity(cityId);
  const { data: nodes, error } = useSettingNodes(owner);
  const [failure, setFailure] = useState<string>();
  // Each round is a fresh form, so a secret that was typed does not stay on the page.
  const [round, setRound] = useState(0);
  const stored = useMemo(
    () => Object.fromEntries((nodes ?? []).map((node) => [node.code, ownValue(node)])),
    [nodes],
  );
  if (error) return <Alert severity="error">{translate(error.message, { _: error.message })}</Alert>;
  if (!nodes) return <LinearProgress aria-label={translate('ra.page.loading')} />;

  async function save(values: FieldValues): Promise<Record<string, string> | undefined> {
    const changed = Object.entries(values).filter(([code, value]) => value !== stored[code]);
    try {
      await saveSettings(owner, Object.fromEntries(changed));
    } catch (error) {
      const faults = fieldErrors(error, values);
      const named = Object.entries(faults).map(
        ([code, why]) => `${translate(`settings.${code}.label`)}: ${why}`,
      );
      const { message } = error as Error;
      const cause = named.join('; ') || translate(message, { _: message });
      setFailure(translate('common.failed_because', { what: translate('common.update_failed'), cause }));
      return faults;
    }
    notify('common.saved', { type: 'success' });
    setFailure(undefined);
    // After the saved values have reached this component, which react-query tells on its next turn.
    setTimeout(() => setRound(round + 1));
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
