import * as z from 'zod';
import { nothing } from '../../../../domain/api/shapes.ts';
import { imageTypeOf } from '../../platform/images/images.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, viewerOf } from '../../platform/routes/route.ts';
import { saveUpload } from '../../platform/uploads/saveUpload.ts';
import {
  acceptPictureForms,
  PICTURE_FORM,
  pictureFormSchema,
  readPictureForm,
} from '../proofs/pictureForm.ts';
import { addCheckPicture, checkInput, pictureInput, recordCheck } from './recordCheck.ts';

/** Under the driver API, in a plugin of its own as a picture's body is a form. */
async function pictureRoute(api: Api): Promise<void> {
  await acceptPictureForms(api);
  const schema = { ...pictureFormSchema(pictureInput), response: { 200: nothing } };
  api.put(
    '/vehicle_checks/pictures',
    { ...PICTURE_FORM, config: allow('driver_app', 'use'), schema },
    async (request) => {
      const { file, ...input } = await readPictureForm(request, pictureInput);
      if (!file) throw invalid({ file: 'required' });
      const type = imageTypeOf(file, 'file');
      await saveUpload(api.app, file, (keep) =>
        act(request, (work) => addCheckPicture(work, viewerOf(request).id, input, { type, keep })),
      );
      return {};
    },
  );
}

export function vehicleCheckRoutes(api: Api): void {
  api.register(pictureRoute);
  const schema = { body: z.object({ check: checkInput }), response: { 200: z.object({ id: z.int() }) } };
  api.post('/vehicle_checks', { config: allow('driver_app', 'use'), schema }, (request) =>
    act(request, (work) => recordCheck(work, viewerOf(request).id, request.body.check)),
  );
}
