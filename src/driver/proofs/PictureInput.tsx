import { type ReactElement, useState } from 'react';
import { shrinkPicture } from '../../ui/shrinkPicture.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useObjectUrl } from '../../ui/useObjectUrl.ts';
import { Icon } from '../parts/Icon.tsx';

export function PictureInput({
  value,
  onChange,
}: {
  value: Blob | undefined;
  onChange: (picture: Blob) => void;
}): ReactElement {
  const { translate } = useUi();
  const preview = useObjectUrl(value);
  const [isUnreadable, setUnreadable] = useState(false);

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
