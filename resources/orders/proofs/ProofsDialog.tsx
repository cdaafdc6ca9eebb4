import { Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { usePicture } from '../../../dataProviders/pictures.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { Proof } from '../../../domain/field/proofReplies.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { useObjectUrl } from '../../../src/ui/useObjectUrl.ts';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { joined } from '../wordsOf.ts';

function Picture({ file, alt }: { file: Blob; alt: string }): ReactElement {
  const url = useObjectUrl(file);
  return (
    <Box
      component="img"
      src={url}
      alt={alt}
      sx={{ maxWidth: '100%', maxHeight: 360, borderRadius: 1, border: 1, borderColor: 'divider' }}
    />
  );
}

function ProofFile({
  proof: { id, order_id, received_at },
  alt,
}: {
  proof: Proof;
  alt: string;
}): ReactElement {
  const query = usePicture(
    'GET /orders/{id}/proofs/{proof_id}/file',
    { params: { id: order_id, proof_id: id } },
    received_at,
  );
  return <Loaded query={query}>{(file) => <Picture file={file} alt={alt} />}</Loaded>;
}

export function ProofsDialog({
  order,
  proofs,
  onClose,
}: {
  order: Order;
  proofs: Proof[];
  onClose: () => void;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const hasSeveralAttempts = proofs.some(({ attempt }) => attempt > 0);

  function answerOf(proof: Proof, name: string): ReactNode {
    if (proof.content_type) return <ProofFile proof={proof} alt={name} />;
    const money = proof.amount === null ? null : format.money(proof.amount, order.currency);
    return (
      <Typography sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {proof.text ?? money ?? proof.barcodes?.join(', ') ?? translate('proofs.checked')}
      </Typography>
    );
  }
  return (
    <Dialog open onClose={onClose} fullWidth maxWidth="sm">
      <DialogTitle>{translate('settings.groups.proofs')}</DialogTitle>
      <DialogContent tabIndex={0} sx={{ display: 'grid', gap: 2 }}>
        {proofs.map((proof) => {
          const name = translate(`driver.proofs.${proof.kind}`);
          return (
            <div key={proof.id}>
              <Typography variant="body2" color="textSecondary" gutterBottom>
                {joined([
                  name,
                  format.moment(proof.occurred_at, order.time_zone),
                  hasSeveralAttempts && translate('proofs.attempt', { number: proof.attempt + 1 }),
                ])}
              </Typography>
              {answerOf(proof, name)}
            </div>
          );
        })}
      </DialogContent>
      <DialogActions>
        <Button color="secondary" onClick={onClose}>
          {translate('ra.action.close')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
