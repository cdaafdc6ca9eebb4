/** A console path with its ids left out, such as `/admin/orders/:id`. */
export const pageName = (path: string): string =>
  path
    .split(/[?#]/, 1)[0]
    ?.split('/')
    .map((part) => (/^[a-z_-]*$/.test(part) ? part : ':id'))
    .join('/') ?? '';
