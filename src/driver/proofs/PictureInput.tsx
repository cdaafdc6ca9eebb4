import { type ReactElement, useEffect, useState } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { shrinkPicture } from '../device/shrinkPicture.ts';
import { Icon } from '../parts/Icon.tsx';

export function PictureInput({
  value,
  onChange,
}: {
  value: Blob | undefined;
  onChange: (picture: Blob) => void;
}): ReactElement {
  const { translate } = useUi();
  const [preview, setPreview] = useState<string>();
  const [isUnreadable, setUnreadable] = useState(false);
  useEffect(() => {
    if (!value) return;
    const url = URL.createObjectURL(value);
    setPreview(url);
    return () => URL.revokeObjectURL(url);
  }, [value]);

  function take(file: File | undefined): void {
    setUnreadable(false);
    if (file) shrinkPicture(file).then(onChange, () => setUnreadable(true));
  }
  return (
    <>
      {preview && <img className="camera" src={preview} alt={translate('driver.proofs.picture')} />}
      {isUnreadable && <p className="note alarm">{translate('driver.bad_picture')}</p>}
      <label className="button">
        <Icon name="camera" />
        {translate(value ? 'driver.retake' : 'driver.take_picture')}
        <input
          type="file"
          accept="image/*"
          capture="environment"
          className="unseen"
          onChange={({ target }) => take(target.files?.[0])}
        />
      </label>
    </>
  );
}
