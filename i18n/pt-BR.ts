import { joinTopics } from './catalogue.ts';
import reactAdmin from './ra/pt-BR.json';

export default {
  ...reactAdmin,
  ...joinTopics(
    import.meta.glob(['./pt-BR/*.json', '!./pt-BR/{book,chat,device,driver,track,*.late}.json'], {
      eager: true,
      import: 'default',
    }),
  ),
};
