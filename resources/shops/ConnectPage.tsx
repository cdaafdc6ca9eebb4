import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { RadioButtonGroupInput, required, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { useWatch } from 'react-hook-form';
import { useNavigate, useSearchParams } from 'react-router';
import { call } from '../../dataProviders/http.ts';
import { RequiredPickInput } from '../common/inputs/RequiredPickInput.tsx';
import { Page } from '../common/layout/Page.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { openTo } from '../places/openTo.ts';
import { KeyInputs } from './KeyInputs.tsx';
import { ShopForm } from './ShopForm.tsx';
import { KIND_NAMES, setUpShop } from './useShops.ts';

const KINDS = Object.entries(KIND_NAMES).map(([id, name]) => ({ id, name }));

function ConnectInputs(): ReactElement {
  const translate = useTranslate();
  const [kind, company_id] = useWatch({ name: ['kind', 'company_id'] });
  return (
    <>
      <Panel title={translate('shops.step_shop')} text={translate('shops.step_shop_help')}>
        <div>
          <RadioButtonGroupInput
            source="kind"
            label={false}
            helperText={false}
            choices={KINDS}
            translateChoice={false}
          />
          <Box sx={{ display: 'grid', columnGap: 1.5, gridTemplateColumns: { sm: '1fr 1fr' } }}>
            <RequiredPickInput
              source="company_id"
              label="fields.company_id"
              target="companies"
              validate={[required()]}
            />
            <RequiredPickInput
              source="place_id"
              label="shops.collect_from"
              target="places"
              filter={company_id ? openTo(company_id) : undefined}
              validate={[required()]}
            />
          </Box>
        </div>
      </Panel>
      <Panel title={translate('shops.step_keys')} text={translate('shops.keys_help')}>
        <KeyInputs kind={kind ?? 'woocommerce'} />
      </Panel>
    </>
  );
}

/** Stores the shop, tests its keys and registers its webhooks. Its own page then says how each went. */
export default function ConnectPage(): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const [search] = useSearchParams();

  async function connect({
    company_id,
    kind,
    place_id,
    url,
    api_key,
    api_secret,
  }: FieldValues): Promise<void> {
    const shop = { kind, place_id, url, api_key, api_secret };
    const made = await call('POST /companies/{id}/shops', { params: { id: company_id }, body: { shop } });
    await setUpShop(made);
    navigate(`/admin/shops/${made.id}?tab=connection`, { replace: true });
  }

  const defaultValues = { kind: 'woocommerce', company_id: Number(search.get('company_id')) || undefined };
  return (
    <Page title={translate('shops.connect')} parent={{ label: translate('tabs.shops'), to: '/admin/shops' }}>
      <ShopForm defaultValues={defaultValues} action="shops.connect_and_test" save={connect}>
        <ConnectInputs />
      </ShopForm>
    </Page>
  );
}
