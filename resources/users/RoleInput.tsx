import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { RadioButtonGroupInput, useTranslate } from 'react-admin';
import { storedSession } from '../../dataProviders/session.ts';
import type { Role } from '../../domain/access/policy.ts';

/** Each role with what it may do. Only an admin is offered the admin's. */
export function RoleInput({ roles }: { roles: readonly Role[] }): ReactElement {
  const translate = useTranslate();
  const offered = roles.filter((role) => role !== 'admin' || storedSession()?.user_type === 'admin');
  return (
    <RadioButtonGroupInput
      source="user_type"
      label="fields.user_type"
      row={false}
      choices={offered.map((id) => ({ id }))}
      translateChoice={false}
      optionText={({ id }) => (
        <>
          {translate(`choices.${id}`)}
          <Typography component="span" variant="body2" color="textSecondary">
            {` · ${translate(`people.roles.${id}`)}`}
          </Typography>
        </>
      )}
    />
  );
}
