import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { NamePicker, useAllNamed } from '../../../resources/reports/inputs.tsx';
import { SettingsForm } from '../../../resources/settings/SettingsForm.tsx';

/** A merchant's clerk says what their customers may choose on the tracking page. */
export default function RecipientsPage(): ReactElement {
  const translate = useTranslate();
  const companies = useAllNamed('companies', {});
  const [chosen, setChosen] = useState<number>();
  const id = chosen ?? companies[0]?.id;
  const picker = companies.length > 1 && (
    <NamePicker label="fields.company_id" options={companies} value={id} onChange={setChosen} />
  );
  return (
    <Page title={translate('settings.groups.recipients')} actions={picker}>
      {id ? (
        <SettingsForm key={id} owner={{ level: 'company', owner_id: id }} group="recipients" />
      ) : (
        <EmptyState text={translate('recipients.no_company')} />
      )}
    </Page>
  );
}
