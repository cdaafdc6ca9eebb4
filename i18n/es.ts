import { joinTopics } from './catalogue.ts';
import reactAdmin from './ra/es.json';

export default {
  ...reactAdmin,
  ...joinTopics(
    import.meta.glob(['./es/*.json', '!./es/{book,chat,device,driver,track,*.late}.json'], {
      eager: true,
      import: 'default',
    }),
  ),
};
