import reactAdmin from 'ra-language-english';
import { joinTopics } from './catalogue.ts';

export default {
  ...reactAdmin,
  ...joinTopics(
    import.meta.glob(['./en/*.json', '!./en/{book,chat,device,driver,track,*.late}.json'], {
      eager: true,
      import: 'default',
    }),
  ),
};
