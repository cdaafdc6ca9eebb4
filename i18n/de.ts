import { joinTopics } from './catalogue.ts';
import reactAdmin from './ra/de.json';

export default {
  ...reactAdmin,
  ...joinTopics(
    import.meta.glob(['./de/*.json', '!./de/{book,chat,device,driver,track,*.late}.json'], {
      eager: true,
      import: 'default',
    }),
  ),
};
