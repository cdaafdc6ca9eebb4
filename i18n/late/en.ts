import { joinTopics } from '../catalogue.ts';

export default joinTopics(import.meta.glob('../en/*.late.json', { eager: true, import: 'default' }));
