import { Box, Button, Checkbox, Chip, Link, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Payable, SeenBankLine } from '../../../../domain/billing/bankLines.ts';
import { ON_PHONE } from '../../../../resources/common/layout/useIsPhone.ts';
import type { Named } from '../../../../resources/reports/inputs.tsx';
import { useFormat } from '../../../ui/format.ts';
import type { Target } from './MatchDialog.tsx';

const COLOURS = { sure: 'success', likely: 'primary', guess: 'warning' } as const;

interface Props {
  line: SeenBankLine;
  /** What the user chose in place of the suggestion. */
  own?: Target;
  companies: ReadonlyMap<number, Named>;
  invoices: ReadonlyMap<number, Payable>;
  refusal?: string | null;
  isTicked: boolean;
  onTick: (isTicked: boolean) => void;
  onChange: () => void;
}

function Match({
  line: { match, payment, is_recorded },
  own,
  companies,
  invoices,
  refusal,
}: Props): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  // In a tab of its own, as leaving this page would drop the file and its ticks.
  const link = payment && (
    <Link href={`/admin/payments/${payment.id}`} target="_blank" underline="hover">
      {[companies.get(payment.company_id)?.name, payment.statement_numbers, format.plainDate(payment.paid_on)]
        .filter(Boolean)
        .join(' · ')}
    </Link>
  );
  if (is_recorded)
    return (
      <Typography component="div" variant="body2">
        <Chip size="small" label={translate('payments.recorded')} /> {link}
      </Typography>
    );
  const target = own ?? match;
  const numbers = target?.statement_ids.flatMap((id) => invoices.get(id)?.number ?? []).join(', ');
  const suggested = !own && match;
  return (
    <>
      <Typography component="div" color={target ? 'textPrimary' : 'textSecondary'}>
        {target
          ? `${companies.get(target.company_id)?.name ?? ''} · ${numbers || translate('bank.as_credit')} `
          : translate('bank.no_match')}
        {suggested && (
          <Chip
            size="small"
            variant="outlined"
            color={COLOURS[suggested.confidence]}
            label={translate(`bank.confidence.${suggested.confidence}`)}
          />
        )}
      </Typography>
      <Typography variant="body2" color="textSecondary">
        {own
          ? translate('bank.your_choice')
          : match?.reasons.map((reason) => translate(`bank.reasons.${reason}`)).join(' · ')}
      </Typography>
      {link && (
        <Typography variant="body2" color="warning">
          {translate('bank.twin')} {link}
        </Typography>
      )}
      {refusal && (
        <Typography variant="body2" color="error" role="alert">
          {refusal}
        </Typography>
      )}
    </>
  );
}

export function BankLineRow(props: Props): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const { line, own, isTicked, onTick, onChange } = props;
  const hasTarget = Boolean(own ?? line.match);
  const money = format.money(line.amount, line.currency);
  return (
    <Box
      component="li"
      sx={{
        display: 'grid',
        alignItems: 'center',
        gap: '4px 12px',
        p: 1,
        overflowWrap: 'anywhere',
        gridTemplateColumns: '42px 110px 1fr 1fr 96px',
        '& + &': { borderTop: 1, borderColor: 'divider' },
        [ON_PHONE]: {
          gridTemplateColumns: '44px 1fr auto',
          '& > .wide': { gridArea: 'auto / 2 / auto / 4' },
          '& > button': { gridArea: '1 / 3' },
        },
      }}
    >
      <Checkbox
        checked={line.is_recorded || (isTicked && hasTarget)}
        disabled={line.is_recorded || !hasTarget}
        onChange={(_event, isOn) => onTick(isOn)}
        slotProps={{ input: { 'aria-label': `${money} ${line.payer} ${line.text}` } }}
      />
      <div>
        <Typography sx={{ fontWeight: 650 }}>{money}</Typography>
        <Typography variant="body2" color="textSecondary">
          {format.plainDate(line.day)}
        </Typography>
      </div>
      <div className="wide">
        <Typography>{line.payer}</Typography>
        <Typography variant="body2">{line.text}</Typography>
      </div>
      <div className="wide">
        <Match {...props} />
      </div>
      {!line.is_recorded && (
        <Button size="small" onClick={onChange}>
          {translate(hasTarget ? 'bank.change' : 'bank.choose')}
        </Button>
      )}
    </Box>
  );
}
