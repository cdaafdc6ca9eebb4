import { Alert, Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { PasswordInput, required, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { call } from '../../dataProviders/http.ts';
import type { Shop } from '../../domain/booking/shops.ts';
import { useFormat } from '../../src/ui/format.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';
import { useCommand } from '../common/commands/useCommand.ts';
import { CopyField } from '../common/inputs/CopyField.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';
import { ShownOnce } from '../companies/ShownOnce.tsx';
import { KeyInputs, Steps } from './KeyInputs.tsx';
import { changeShop, SHOP_OUTCOME, setUpShop } from './useShops.ts';

type Props = { shop: Shop };

function Keys({ shop }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const params = { id: shop.id };
  const test = useCommand(() => call('POST /shops/{id}/test', { params }), {
    ...SHOP_OUTCOME,
    done: 'shops.test_passed',
  });
  async function save({ url, api_key, api_secret }: FieldValues): Promise<void> {
    const changed = await changeShop(shop, {
      url: url || null,
      api_key: api_key || null,
      api_secret: api_secret || undefined,
    });
    await setUpShop(changed);
  }
  const dialog = (onClose: () => void): ReactElement => (
    <CommandDialog
      {...SHOP_OUTCOME}
      title="shops.keys"
      action="ra.action.save"
      defaultValues={{ url: shop.url, api_key: shop.api_key }}
      command={save}
      onClose={onClose}
    >
      <Box sx={{ display: 'grid', gap: 1 }}>
        <KeyInputs kind={shop.kind} isStored={shop.has_api} />
      </Box>
    </CommandDialog>
  );
  const action = (
    <>
      <DialogButton
        label={shop.has_api ? 'shops.change_keys' : 'shops.add_keys'}
        variant="outlined"
        dialog={dialog}
      />
      {shop.has_api && (
        <Button size="small" variant="outlined" loading={test.isPending} onClick={() => test.mutate()}>
          {translate('shops.test')}
        </Button>
      )}
    </>
  );
  return (
    <Panel title={translate('shops.keys')} text={shop.url ?? undefined} action={action}>
      {!shop.has_api && <Alert severity="info">{translate('shops.no_keys')}</Alert>}
      {shop.failing_since && (
        <Alert severity="error">{translate('shops.failing', { cause: shop.errors[0]?.cause })}</Alert>
      )}
      {shop.answered_at && !shop.failing_since && (
        <Alert severity="success">
          {translate('shops.answered', { time: format.moment(shop.answered_at) })}
        </Alert>
      )}
    </Panel>
  );
}

/** WooCommerce takes a secret of ours. Shopify shows one of its own. */
function ByHand({ shop }: Props): ReactElement {
  const [secret, setSecret] = useState<string>();
  const isShopify = shop.kind === 'shopify';
  const label = isShopify ? 'shops.enter_secret' : 'shops.make_secret';
  const command = async (values: FieldValues): Promise<unknown> =>
    isShopify
      ? changeShop(shop, { secret: values.secret })
      : setSecret((await call('POST /shops/{id}/secret', { params: { id: shop.id } })).secret);
  const dialog = (onClose: () => void): ReactElement => (
    <CommandDialog
      {...SHOP_OUTCOME}
      title={label}
      action={isShopify ? 'ra.action.save' : label}
      done={isShopify ? 'common.saved' : undefined}
      command={command}
      onClose={onClose}
    >
      <Explanation text="shops.secret_help" />
      {isShopify && (
        <PasswordInput
          source="secret"
          label="shops.signing_secret"
          validate={required()}
          autoComplete="new-password"
          autoFocus
        />
      )}
    </CommandDialog>
  );
  return (
    <>
      <Steps text={`shops.${shop.kind}.hook_steps`} />
      <CopyField label="shops.webhook_address" value={shop.webhook_url} />
      {secret && <ShownOnce secret={secret} />}
      <div>
        <DialogButton label={label} variant="outlined" dialog={dialog} />
      </div>
    </>
  );
}

function Webhooks({ shop }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [showsSteps, setShowsSteps] = useState(false);
  const register = useCommand(() => call('POST /shops/{id}/register', { params: { id: shop.id } }), {
    ...SHOP_OUTCOME,
    done: 'shops.registered',
  });
  const isByHand = showsSteps || !shop.has_api;
  const action = shop.has_api && (
    <>
      {!isByHand && (
        <Button size="small" onClick={() => setShowsSteps(true)}>
          {translate('shops.by_hand')}
        </Button>
      )}
      <Button
        size="small"
        variant={shop.registered_at ? 'outlined' : 'contained'}
        loading={register.isPending}
        onClick={() => register.mutate()}
      >
        {translate('shops.register')}
      </Button>
    </>
  );
  const said = [
    shop.registered_at && translate('shops.registered'),
    shop.heard_at
      ? translate('shops.heard', { time: format.moment(shop.heard_at) })
      : translate('shops.not_heard'),
  ];
  return (
    <Panel title={translate('shops.webhooks')} text={translate('shops.webhooks_help')} action={action}>
      <Alert severity={shop.heard_at || shop.registered_at ? 'success' : 'info'}>
        {said.filter(Boolean).join(' ')}
      </Alert>
      {!shop.webhook_url.startsWith('https:') && !shop.heard_at && (
        <Alert severity="warning">{translate('shops.needs_https')}</Alert>
      )}
      {isByHand && <ByHand shop={shop} />}
    </Panel>
  );
}

export function ConnectionTab({ shop }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const errors = shop.errors.map(({ at, doing, cause }) => [
    format.moment(at),
    translate(`shops.doing.${doing}`),
    cause,
  ]);
  return (
    <>
      <Keys shop={shop} />
      <Webhooks shop={shop} />
      {errors.length > 0 && (
        <Panel title={translate('shops.errors')}>
          <PlainTable headings={['shops.when', 'shops.while', 'shops.cause']} rows={errors} />
        </Panel>
      )}
    </>
  );
}
