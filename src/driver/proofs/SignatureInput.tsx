import { type ReactElement, useEffect, useEffectEvent, useRef } from 'react';
import SignaturePad from 'signature_pad';
import { useUi } from '../../ui/UiContext.ts';

/** The pad draws in CSS pixels, so its size is fixed to what fits a 360 px phone. */
const SIZE = { width: 300, height: 160 };

export function SignatureInput({
  onChange,
}: {
  onChange: (signature: Blob | undefined) => void;
}): ReactElement {
  const { translate } = useUi();
  const canvas = useRef<HTMLCanvasElement>(null);
  const pad = useRef<SignaturePad>(null);
  const tell = useEffectEvent(onChange);
  useEffect(() => {
    const paper = canvas.current as HTMLCanvasElement;
    const pen = new SignaturePad(paper, { backgroundColor: '#fff' });
    pen.addEventListener('endStroke', () => paper.toBlob((drawn) => tell(drawn ?? undefined)));
    pad.current = pen;
    return () => pen.off();
  }, []);

  function clear(): void {
    pad.current?.clear();
    onChange(undefined);
  }
  return (
    <>
      <canvas
        ref={canvas}
        {...SIZE}
        className="signature"
        role="img"
        aria-label={translate('driver.proofs.signature')}
      />
      <button type="button" className="quiet" onClick={clear}>
        {translate('driver.clear')}
      </button>
    </>
  );
}
