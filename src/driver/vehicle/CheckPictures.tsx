import type { ReactElement } from 'react';
import { MOST_CHECK_PICTURES } from '../../../domain/field/vehicleChecks.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useObjectUrl } from '../../ui/useObjectUrl.ts';
import { PictureInput } from '../proofs/PictureInput.tsx';

function Thumbnail({ picture, onRemove }: { picture: Blob; onRemove: () => void }): ReactElement {
  const { translate } = useUi();
  return (
    <button
      type="button"
      className="thumbnail"
      aria-label={translate('driver.vehicle.remove_picture')}
      onClick={onRemove}
    >
      <img src={useObjectUrl(picture)} alt="" />
      <span className="count">×</span>
    </button>
  );
}

export function CheckPictures({
  pictures,
  onChange,
}: {
  pictures: Blob[];
  onChange: (change: (pictures: Blob[]) => Blob[]) => void;
}): ReactElement {
  return (
    <>
      {pictures.length > 0 && (
        <div className="row">
          {[...pictures.entries()].map(([place, picture]) => (
            <Thumbnail
              key={place}
              picture={picture}
              onRemove={() => onChange((all) => all.filter((each) => each !== picture))}
            />
          ))}
        </div>
      )}
      {pictures.length < MOST_CHECK_PICTURES && (
        <PictureInput
          key={pictures.length}
          value={undefined}
          onChange={(picture) => onChange((all) => [...all, picture].slice(0, MOST_CHECK_PICTURES))}
        />
      )}
    </>
  );
}
