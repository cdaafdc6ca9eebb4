import { Button } from '@mui/material';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { Form, useLocaleState, useNotify, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { refreshAccount } from '../../../dataProviders/authProvider.ts';
import { changePassword, updateProfile } from '../../../dataProviders/people.ts';
import type { Account } from '../../../domain/access/account.ts';
import { user } from '../../../domain/entities/user.ts';
import { CommandDialog } from '../../../resources/common/commands/CommandDialog.tsx';
import { useCause } from '../../../resources/common/commands/useCause.ts';
import { fieldNamed } from '../../../resources/common/fields/fieldNamed.ts';
import { FieldInput } from '../../../resources/common/forms/FieldInput.tsx';
import { FormCard } from '../../../resources/common/forms/FormCard.tsx';
import { fieldErrors } from '../../../resources/common/forms/fieldErrors.ts';
import { RecordInputs } from '../../../resources/common/forms/RecordInputs.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { CurrentPasswordInput } from '../auth/inputs.tsx';
import { NewPasswordInputs } from '../auth/NewPassword.tsx';
import { OwnTwoStep } from './OwnTwoStep.tsx';
import { Sessions } from './Sessions.tsx';

const NAMES = ['first_name', 'last_name'];

function ProfileForm({ account }: { account: Omit<Account, 'two_step'> }): ReactElement {
  const notify = useNotify();
  const queryClient = useQueryClient();
  const [, setLocale] = useLocaleState();
  const cause = useCause();
  const [failure, setFailure] = useState<string>();

  async function save({
    first_name,
    last_name,
    mobile,
    language,
  }: FieldValues): Promise<Record<string, string> | undefined> {
    try {
      await updateProfile({ first_name, last_name, mobile: mobile ?? undefined, language });
    } catch (error) {
      setFailure(cause('resources.users.update_failed', error));
      return fieldErrors(error, account);
    }
    setFailure(undefined);
    await queryClient.invalidateQueries({ queryKey: ['me'] });
    if (language) setLocale(language);
    notify('common.saved', { type: 'success' });
  }

  return (
    <Form record={account} resource="users" onSubmit={save} noValidate disableInvalidFormNotification>
      <FormCard alert={failure}>
        <RecordInputs entity={user} names={NAMES}>
          {/* The first admin is made without a mobile, and may go on without one. */}
          <FieldInput
            resource="users"
            field={{ ...fieldNamed(user, 'mobile'), required: Boolean(account.mobile) }}
          />
          <FieldInput resource="users" field={fieldNamed(user, 'language')} />
        </RecordInputs>
      </FormCard>
    </Form>
  );
}

export default function ProfilePage(): ReactElement {
  const translate = useTranslate();
  const [isChanging, setChanging] = useState(false);
  const query = useQuery({ queryKey: ['me'], queryFn: refreshAccount, meta: { tables: ['users'] } });
  const change = <Button onClick={() => setChanging(true)}>{translate('profile.change_password')}</Button>;
  return (
    <Page title={translate('profile.title')} badge={query.data?.email} actions={change}>
      <Loaded query={query}>
        {({ two_step, ...account }) => (
          <>
            <ProfileForm key={JSON.stringify(account)} account={account} />
            <OwnTwoStep isOn={two_step} />
          </>
        )}
      </Loaded>
      <Sessions />
      {isChanging && (
        <CommandDialog
          title="profile.change_password"
          action="ra.action.save"
          done="profile.password_changed"
          failed="resources.users.update_failed"
          changes={['sessions']}
          command={({ current_password, password, password_confirmation }) =>
            changePassword({ current_password, password, password_confirmation })
          }
          onClose={() => setChanging(false)}
        >
          <CurrentPasswordInput />
          <NewPasswordInputs />
        </CommandDialog>
      )}
    </Page>
  );
}
