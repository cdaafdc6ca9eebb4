import { joinTopics } from '../catalogue.ts';

export default joinTopics(import.meta.glob('../fr/*.late.json', { eager: true, import: 'default' }));
