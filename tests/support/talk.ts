import { MOBILE } from './firm.ts';

let serial = 0;

function formOf({ file, ...fields }) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ client_id: `message ${++serial}`, ...fields }))
    form.set(name, value);
  if (file) form.set('file', new Blob([file]));
  return form;
}

export const writeToDriver = (sender, { id }, fields) =>
  sender.send('POST', `/users/${id}/messages`, formOf(fields));

export const writeToOffice = (driver, fields) => driver.send('PUT', `${MOBILE}/messages`, formOf(fields));

export const broadcast = (sender, text, client_id = `broadcast ${++serial}`) =>
  sender.send('POST', '/broadcasts', { client_id, text });
