import reactAdmin from 'ra-language-french';
import { joinTopics } from './catalogue.ts';

export default {
  ...reactAdmin,
  ...joinTopics(
    import.meta.glob(['./fr/*.json', '!./fr/{book,chat,device,driver,track,*.late}.json'], {
      eager: true,
      import: 'default',
    }),
  ),
};
