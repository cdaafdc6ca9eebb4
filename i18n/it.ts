import { joinTopics } from './catalogue.ts';
import reactAdmin from './ra/it.json';

export default {
  ...reactAdmin,
  ...joinTopics(
    import.meta.glob(['./it/*.json', '!./it/{book,chat,device,driver,track,*.late}.json'], {
      eager: true,
      import: 'default',
    }),
  ),
};
