import { MenuItem } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';

const COMMANDS = ['reset_route_recalculation', 'remote_clock_out', 'remote_wipe'] as const;

/** Items for a menu. Each asks first, so the menu must stay mounted until `onDone`. */
export function DriverCommands({
  driverId,
  onDone,
}: {
  driverId: number;
  onDone?: () => void;
}): ReactElement {
  const translate = useTranslate();
  const [asked, ask] = useState<(typeof COMMANDS)[number]>();
  function close(): void {
    ask(undefined);
    onDone?.();
  }
  return (
    <>
      {COMMANDS.map((name) => (
        <MenuItem key={name} onClick={() => ask(name)}>
          {translate(`remote.${name}.action`)}
        </MenuItem>
      ))}
      {asked && (
        // A menu takes Tab and letters for itself, even from a dialog inside it.
        <div role="none" onKeyDown={(event) => event.stopPropagation()}>
          <CommandDialog
            title={`remote.${asked}.action`}
            action={`remote.${asked}.action`}
            done="remote.done"
            failed="resources.users.update_failed"
            command={() => call(`GET /users/{id}/${asked}`, { params: { id: driverId } })}
            onClose={close}
          >
            <Explanation text={`remote.${asked}.help`} />
          </CommandDialog>
        </div>
      )}
    </>
  );
}
